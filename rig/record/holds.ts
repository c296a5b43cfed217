// Tells a key that was held, or a modifier that was pressed by itself, from the keys of texts and chords.
import { isDeepStrictEqual } from 'node:util';
import { isModifier } from '../model/keys.js';
import type { HeardEvent } from './recording.js';

/** A key or a button that is down for this long is meant to be. */
export const leastHold = 500;

/** `isAcross`: it was down while the pointer was used, and its release is kept. */
export type PairedEvent = HeardEvent & { heldFor?: number; isAcross?: boolean };

/** To a tenth of a second. */
export const writtenHold = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : `${100 * Math.round(time / 100)}ms`;

/** Each repeat of these does something. */
const repeating = /^(Backspace|Delete|Tab|Up|Down|Left|Right|Page(Up|Down))$/;

const isIdleRepeat = (event: HeardEvent | undefined): boolean =>
  event?.kind === 'key' &&
  event.isRepeat === true &&
  !(event.key && 'name' in event.key && repeating.test(event.key.name));

/** The events without the releases that mean nothing, and without the modifiers of other inputs. */
export function pairKeys(events: readonly HeardEvent[]): PairedEvent[] {
  const paired: PairedEvent[] = [];
  const down: { event: PairedEvent & { kind: 'key' }; index: number }[] = [];
  for (const [at, event] of events.entries()) {
    if (isIdleRepeat(event.kind === 'key-up' ? events[at + 1] : event)) continue;
    const isOfKey = (other: HeardEvent): boolean =>
      'key' in event && 'key' in other && event.key !== undefined && isDeepStrictEqual(event.key, other.key);
    const press = down.find((one) => isOfKey(one.event));
    if (event.kind !== 'key-up') {
      const copy = { ...event };
      if (copy.kind === 'key' && !press) down.push({ event: copy, index: paired.length });
      paired.push(copy);
    } else if (press) {
      down.splice(down.indexOf(press), 1);
      const between = paired.slice(press.index + 1).filter((one) => !isOfKey(one));
      const time = event.at - press.event.at;
      if (between.length === 0) press.event.heldFor = time;
      else if (!isModifier(event.key) && between.some(({ kind }) => kind === 'up')) {
        press.event.isAcross = true;
        paired.push(event);
      }
    }
  }
  return paired.filter(
    (one) => one.kind !== 'key' || !isModifier(one.key) || ((one.heldFor ?? -1) >= 0 && one.modifiers.length === 0),
  );
}
