import { type ElementRef, roleOf } from '../model/elements.js';
import { type Element, elementIn, type Recording, type Snapshot } from './recording.js';

/** What changes later than this after an input may have changed by itself. */
const answerTime = 700;
const mask = /^([•●✱✺*\uf79a])\1*$/;
const maskRuns = /([•●✱✺*\uf79a])\1+/g;
const secretName = /pass(word|phrase|code)|\bpin\b/i;

export const isField = (element: Element): boolean => element.facts.editable === true || roleOf(element) === 'password';

function hidesText(element: Element): boolean {
  const { role, name = '', value = '' } = element.facts;
  if (role?.portable === 'password' || role?.masking === 'always') return true;
  return isField(element) && (mask.test(value) || secretName.test(name));
}

/** How many characters of a text stand in runs such as "••••". */
export const maskedIn = (text = ''): number => (text.match(maskRuns) ?? []).join('').length;

/** Some apps reveal a password by putting an ordinary field in the place of the masked one. */
function replaces(field: Element, secret: Element): boolean {
  const [length, secretLength] = [field, secret].map(({ facts }) => [...(facts.value ?? '')].length);
  const isInPlace = field.bounds?.x === secret.bounds?.x && field.bounds?.y === secret.bounds?.y;
  return isField(field) && field.window === secret.window && length === secretLength && (length !== 0 || isInPlace);
}

/** Whether a text tells the time of day or a date, and so will be another in a replay. */
export const tellsTime = (text = ''): boolean => /\d:\d\d|\d{4}-\d\d-\d\d|\d[./]\d\d?[./]\d{4}/.test(text);

/** The snapshots of a recording by their time, and what only all of them together show. */
export class Timeline {
  /** Elements that change, or come and go, with no input to cause it. */
  readonly restless = new Set<ElementRef>();
  /** Fields that hide their text at any time. A button may reveal it later. */
  readonly secrets = new Set<ElementRef>();
  /** Elements that have more than one name in the course of it, as a document's window does. */
  readonly renamed = new Set<ElementRef>();
  readonly snapshots: Snapshot[];

  constructor({ snapshots, events }: Recording) {
    this.snapshots = snapshots;
    const names = new Map<ElementRef, string | undefined>();
    const changedOnce = new Set<ElementRef>();
    for (const [index, snapshot] of this.snapshots.entries()) {
      const earlier = this.snapshots[index - 1];
      const goneSecrets =
        earlier?.elements.filter(({ ref }) => this.secrets.has(ref) && !elementIn(snapshot, ref)) ?? [];
      for (const element of snapshot.elements) {
        const { ref, facts } = element;
        const isRevealed = !names.has(ref) && goneSecrets.some((secret) => replaces(element, secret));
        if (isRevealed || hidesText(element)) this.secrets.add(ref);
        if (names.has(ref) && names.get(ref) !== facts.name) this.renamed.add(ref);
        names.set(ref, facts.name);
      }
      const lastInput = events.findLast(({ at }) => at <= snapshot.endedAt);
      if (!earlier || (lastInput && earlier.confirmedAt - lastInput.at < answerTime)) continue;
      const [was, is] = [textsIn(earlier), textsIn(snapshot)];
      for (const ref of new Set([...was.keys(), ...is.keys()])) {
        if (was.get(ref) === is.get(ref)) continue;
        // One late change may be a slow effect, unless there has been no input yet.
        if (changedOnce.has(ref) || (!lastInput && was.has(ref) && is.has(ref))) this.restless.add(ref);
        changedOnce.add(ref);
      }
    }
  }

  /** The last that was complete by then. */
  before(time: number): Snapshot {
    return this.snapshots.findLast(({ endedAt }) => endedAt <= time) ?? (this.snapshots[0] as Snapshot);
  }

  /** Those that were taken wholly in between. */
  between(start: number, end = Infinity): Snapshot[] {
    return this.snapshots.filter(({ startedAt, endedAt }) => startedAt >= start && endedAt <= end);
  }

  /** The first that was not complete by then. */
  during(time: number): Snapshot | undefined {
    return this.snapshots.find(({ endedAt }) => endedAt > time);
  }
}

/** A password may be typed without a key being heard. */
const textsIn = ({ elements }: Snapshot): Map<ElementRef, string> =>
  new Map(
    elements.map((one) => [one.ref, JSON.stringify([one.facts.name, hidesText(one) ? '' : (one.facts.value ?? '')])]),
  );

export const focusedField = ({ elements, focusedWindow }: Snapshot): Element | undefined => {
  const fields = elements.filter((element) => element.facts.focused && isField(element));
  return fields.findLast(({ window }) => window === focusedWindow) ?? fields.at(-1);
};
