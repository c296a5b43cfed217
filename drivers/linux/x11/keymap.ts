import type { XEvent } from 'x11';
import { type Chord, type Modifier, type NamedKey, namedKeys } from '../../../rig/model/keys.js';
import type { Connection } from './connection.js';

export const modifierKeysyms: Record<Modifier, number> = {
  Mod: 0xffe3,
  Control: 0xffe3,
  Shift: 0xffe1,
  Alt: 0xffe9,
  Meta: 0xffeb,
};

const namedKeysyms: Record<Exclude<NamedKey, `${'F' | 'Numpad'}${number}`>, number> = {
  Escape: 0xff1b,
  Return: 0xff0d,
  Tab: 0xff09,
  Space: 0x20,
  Backspace: 0xff08,
  Delete: 0xffff,
  Insert: 0xff63,
  Menu: 0xff67,
  Home: 0xff50,
  Left: 0xff51,
  Up: 0xff52,
  Right: 0xff53,
  Down: 0xff54,
  PageUp: 0xff55,
  PageDown: 0xff56,
  End: 0xff57,
  NumpadEnter: 0xff8d,
  NumpadMultiply: 0xffaa,
  NumpadAdd: 0xffab,
  NumpadSubtract: 0xffad,
  NumpadDecimal: 0xffae,
  NumpadDivide: 0xffaf,
};
/** The keysyms that F0 and Numpad0 have, or would have. */
const numbered = { F: 0xffbd, Numpad: 0xffb0 };
const keypad = { first: 0xff80, last: 0xffbd, numLock: 0xff7f };
const unicodeKeysyms = 0x1000000;

function keysymOfCharacter(character: string): number {
  if (character === '\n') return namedKeysyms.Return;
  if (character === '\t') return namedKeysyms.Tab;
  const point = character.codePointAt(0) ?? 0;
  return point < 0x100 ? point : unicodeKeysyms + point;
}

function keysymOfKey(key: Chord['key']): number {
  if ('character' in key) return keysymOfCharacter(key.character);
  if ('modifier' in key) return modifierKeysyms[key.modifier];
  const [, series, number] = /^(F|Numpad)(\d+)$/.exec(key.name) ?? [];
  return series
    ? numbered[series as keyof typeof numbered] + Number(number)
    : namedKeysyms[key.name as keyof typeof namedKeysyms];
}

/** Undefined for one that a plan has no name for. */
export function keyOfKeysym(keysym: number): Chord['key'] | undefined {
  const name = namedKeys.find((one) => keysymOfKey({ name: one }) === keysym);
  if (name) return { name };
  const point = keysym < 0x100 ? keysym : keysym - unicodeKeysyms;
  return point > 0x20 && point <= 0x10ffff ? { character: String.fromCodePoint(point) } : undefined;
}

/** Key codes to hold down in order, and release in reverse. */
export type Stroke = number[];

/** Turns keys and text into strokes. A character that the layout lacks is put on a spare key code. */
export class Keymap {
  private readonly strokes = new Map<number, Stroke>();
  /** Spare codes with the keysym on each, least recently used first. A mapping stays: apps read it when they get to the key. */
  private readonly spares = new Map<number, number | undefined>();
  /** The keysyms that Num Lock selects. */
  private readonly locked = new Set<number>();
  private isStale = true;
  private hasNumLock = false;

  constructor(private readonly x: Connection) {
    x.client.on('event', ({ name }: XEvent) => {
      this.isStale ||= name === 'MappingNotify';
    });
  }

  /** Reads the layout anew if the app or its launcher has changed it. A reply comes after the event that says so. */
  async update(): Promise<void> {
    if (!this.isStale) return;
    this.isStale = false;
    const { min_keycode: first, max_keycode: last } = this.x.display;
    const rows = await this.x.query('GetKeyboardMapping', first, last - first + 1);
    const { strokes, spares, locked } = this;
    for (const [code, keysym] of spares) if ((rows[code - first]?.[0] || undefined) !== keysym) spares.delete(code);
    strokes.clear();
    locked.clear();
    const shift = first + rows.findIndex(([keysym]) => keysym === modifierKeysyms.Shift);
    for (const level of [0, 1])
      for (const [index, { [level]: keysym }] of rows.entries()) {
        if (!keysym || strokes.has(keysym) || spares.has(first + index)) continue;
        if (level && keysym >= keypad.first && keysym <= keypad.last) locked.add(keysym);
        strokes.set(keysym, [...(level && !locked.has(keysym) ? [shift] : []), first + index]);
      }
    // Toolkits treat the first code as no key at all.
    for (const [index, row] of rows.entries())
      if (index > 0 && row.every((keysym) => !keysym)) spares.set(first + index, undefined);
  }

  /** What must be pressed first. As a person would, it turns Num Lock on for a digit of the keypad, and leaves it on. */
  before({ key }: Chord): Stroke[] {
    if (this.hasNumLock || !this.locked.has(keysymOfKey(key))) return [];
    this.hasNumLock = true;
    return [this.strokeOf(keypad.numLock)];
  }

  forModifiers(modifiers: readonly Modifier[]): Stroke {
    return [...new Set(modifiers.flatMap((modifier) => this.strokeOf(modifierKeysyms[modifier])))];
  }

  forChord({ modifiers, key }: Chord): Stroke {
    return [...new Set([...this.forModifiers(modifiers), ...this.strokeOf(keysymOfKey(key))])];
  }

  /** Strokes for as much of the text as the spare codes can carry at once. */
  forText(text: string): { strokes: Stroke[]; length: number } {
    const borrowed = new Set<number>();
    const typed = { strokes: [] as Stroke[], length: 0 };
    for (const character of text) {
      const keysym = keysymOfCharacter(character);
      if (!this.strokes.has(keysym) && borrowed.add(keysym).size > this.spares.size) break;
      typed.strokes.push(this.strokeOf(keysym));
      typed.length += character.length;
    }
    return typed;
  }

  private strokeOf(keysym: number): Stroke {
    const stroke = this.strokes.get(keysym);
    if (stroke) return stroke;
    const spares = [...this.spares];
    const [code, current] = spares.find(([, mapped]) => mapped === keysym) ?? spares[0] ?? [];
    if (code === undefined) throw new Error('the keyboard map has no spare key code');
    // Both levels, or the server would take an upper-case letter for the shifted half of a pair.
    if (current !== keysym) this.x.client.ChangeKeyboardMapping(code, 2, [keysym, keysym]);
    this.spares.delete(code);
    this.spares.set(code, keysym);
    return [code];
  }
}
