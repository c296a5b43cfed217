// Groups single events into what a person means by them.
import { roleOf } from '../model/elements.js';
import type { Point } from '../model/geometry.js';
import type { Modifier } from '../model/keys.js';
import type { Direction } from '../ports/input.js';
import type { ButtonEvent, KeyEvent } from '../ports/listener.js';
import { cornersOf } from './corners.js';
import { leastHold, pairKeys } from './holds.js';
import { elementIn, type HeardEvent, ordinaryWindows, type Snapshot } from './recording.js';
import { focusedField, type Timeline } from './timeline.js';

const doubleClickTime = 400;
/** Nobody sees a new field and types into it in less. */
const reactionTime = 300;
const scrollPause = 1000;
/** A hand moves this far in a click. */
const slack = 6;
const editingKeys = ['Backspace', 'Delete', 'Left', 'Right', 'Home', 'End'];

export type Key = KeyEvent & { at: number };
interface Span {
  start: number;
  end: number;
}
interface Pointing extends Span {
  point: Point;
  window?: string;
  modifiers: Modifier[];
}
export type Typing = Span & { kind: 'typing'; keys: Key[] };
/** One that is held ends as it goes down, since its effect may go with its release. */
export type Press = Span & { kind: 'press' | 'keyDown' | 'keyUp'; key: Key; hold?: number };
export type Click = Pointing & {
  kind: 'click' | 'mouseDown' | 'mouseUp';
  button: ButtonEvent['button'];
  count: number;
  hold?: number;
};
export type Drag = Pointing & { kind: 'drag'; via: Point[]; to: Point };
export type Scroll = Span & { kind: 'scroll'; point: Point; direction: Direction };
export type Gesture = Typing | Press | Click | Drag | Scroll | (Span & { kind: 'gap'; reason: string });

export const pressOf = (key: Key): Press => ({ kind: 'press', key, start: key.at, end: key.at });
export const nameOf = ({ key }: KeyEvent): string => Object.values(key ?? {}).join();
const isNear = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) <= slack;

function edits(key: Key, snapshot: Snapshot, isTyping: boolean): boolean {
  if (key.text !== undefined) return true;
  const [name, field, held] = [nameOf(key), focusedField(snapshot), key.modifiers.join()];
  if (name === 'Backspace' && isTyping) return true;
  if (!field || snapshot.elements.some((one) => roleOf(one) === 'menuitem' && one.facts.selected)) return false;
  if (name === 'Return') return held === '' && roleOf(field) === 'textarea';
  return editingKeys.includes(name) || (name === 'a' && held === 'Mod');
}

/** Where keys go. When that changes, one text has ended and another begins. */
const destinationIn = (snapshot: Snapshot): string =>
  JSON.stringify([ordinaryWindows(snapshot).map(({ id }) => id), focusedField(snapshot)?.ref]);

/** macOS keeps the keys of a password from a listener, so only the field shows that there were any. */
function unheardKeys(events: readonly HeardEvent[], { snapshots, secrets }: Timeline): Key[] {
  return snapshots.slice(1).flatMap((snapshot, index): Key[] => {
    const [earlier, field] = [snapshots[index] as Snapshot, focusedField(snapshot)];
    const was = field && elementIn(earlier, field.ref);
    if (!field?.facts.value || !was || !secrets.has(field.ref) || was.facts.value === field.facts.value) return [];
    const isExplained = events.some(
      ({ at, kind }) => kind !== 'gap' && at > earlier.confirmedAt - 300 && at < snapshot.endedAt,
    );
    return isExplained ? [] : [{ kind: 'key', at: snapshot.startedAt, text: '', modifiers: [] }];
  });
}

export function gesturesOf(heard: readonly HeardEvent[], timeline: Timeline): Gesture[] {
  const gestures: Gesture[] = [];
  let down: (HeardEvent & ButtonEvent & { way: Point[]; isAcross?: boolean }) | undefined;
  let across: Key | undefined;
  let heldUntil = -Infinity;
  const events = pairKeys([...heard, ...unheardKeys(heard, timeline)].sort((a, b) => a.at - b.at));
  for (const event of events) {
    const [last, { at }] = [gestures.at(-1), event];
    const span = { start: at, end: at };
    if (event.kind === 'gap') gestures.push({ ...event, ...span });
    else if (event.kind === 'move') down?.way.push(event.point);
    else if (event.kind === 'key-up') {
      if (across) gestures.push({ kind: 'keyUp', key: across, ...span });
      across = undefined;
    } else if (event.kind === 'key') {
      // A key that is held repeats.
      if (at < heldUntil || (across && nameOf(across) === nameOf(event))) continue;
      if (down && !down.isAcross) {
        down.isAcross = true;
        gestures.push({ ...down, kind: 'mouseDown', count: 1, start: down.at, end: down.at });
      }
      const snapshot = timeline.before(at);
      const goesOn =
        last?.kind === 'typing' &&
        !down &&
        (at - last.end < reactionTime || destinationIn(timeline.before(last.end)) === destinationIn(snapshot));
      const isText = edits(event, snapshot, goesOn);
      const { heldFor = 0, isAcross } = event;
      if (isAcross && !(isText && focusedField(snapshot))) {
        across = event;
        gestures.push({ kind: 'keyDown', key: event, ...span });
      } else if (heldFor >= leastHold && !(isText && focusedField(snapshot))) {
        heldUntil = at + heldFor;
        gestures.push({ ...pressOf(event), hold: heldFor });
      } else if (!isText) gestures.push(pressOf(event));
      else if (goesOn) Object.assign(last, { end: at }).keys.push(event);
      else gestures.push({ kind: 'typing', keys: [event], ...span });
    } else if (event.kind === 'wheel') {
      const { point, direction } = event;
      if (last?.kind === 'scroll' && (at - last.end < scrollPause || isNear(last.point, point))) last.end = at;
      else gestures.push({ kind: 'scroll', point, direction, ...span });
    } else if (event.kind === 'down') down = { ...event, way: [] };
    else if (down?.button === event.button) {
      const { point, window, modifiers, button, at: start, way, isAcross } = down;
      const pointing = { point, window, modifiers, start, end: at };
      down = undefined;
      const repeats =
        last?.kind === 'click' && last.button === 'left' && last.window === window && isNear(last.point, point);
      const via = cornersOf(point, way, event.point);
      if (isAcross) gestures.push({ ...pointing, kind: 'mouseUp', button, count: 1, point: event.point, start: at });
      else if (button === 'left' && (!isNear(point, event.point) || via.length > 0))
        gestures.push({ kind: 'drag', via, to: event.point, ...pointing });
      else if (button === 'left' && repeats && start - last.end < doubleClickTime)
        Object.assign(last, { end: at, count: last.count + 1 });
      else if (at - start >= leastHold)
        gestures.push({ kind: 'click', button, count: 1, ...pointing, end: start, hold: at - start });
      else gestures.push({ kind: 'click', button, count: 1, ...pointing });
    }
  }
  return gestures;
}
