import type { Point } from '../model/geometry.js';
import type { Chord, Modifier } from '../model/keys.js';
import type { Button, Direction } from './input.js';

export interface KeyEvent {
  kind: 'key';
  /** Absent for a key that a plan has no name for, such as a dead key. */
  key?: Chord['key'];
  /** What it types, if anything. Empty where it takes part in typing and the character is not known. */
  text?: string;
  modifiers: Modifier[];
  /** The key was held, and the system has repeated it, perhaps after a release of its own. */
  isRepeat?: true;
}

export interface KeyUpEvent {
  kind: 'key-up';
  key?: Chord['key'];
}

/** While a button is down. */
export interface MoveEvent {
  kind: 'move';
  point: Point;
}

export interface ButtonEvent {
  kind: 'down' | 'up';
  button: Button | 'other';
  /** On the screen. */
  point: Point;
  modifiers: Modifier[];
}

export interface WheelEvent {
  kind: 'wheel';
  direction: Direction;
  point: Point;
}

/** The system may have kept some input from the listener. */
export interface GapEvent {
  kind: 'gap';
  reason: string;
}

/** Something that a person did, with its time by `now()`. */
export type InputEvent = { at: number } & (KeyEvent | KeyUpEvent | ButtonEvent | MoveEvent | WheelEvent | GapEvent);

export interface Listening {
  /** Aborts when no more input can be heard. */
  broken: AbortSignal;
  /** Hands over the events that are still on their way. */
  stop(): Promise<void>;
}

/** Reports the input that goes to the app, and no other. It changes none. */
export type Listen = (onEvent: (event: InputEvent) => void) => Promise<Listening>;
