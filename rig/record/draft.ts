import { type Effects, effectsOf, type Vocabulary } from './effects.js';
import type { Element, RecordedStep, Snapshot } from './recording.js';

const usualTimeout = 5000;

/** A gesture's place among the snapshots. */
export interface Moment {
  before: Snapshot;
  /** From its end to the next gesture. None if that came too soon. */
  afters: Snapshot[];
  end: number;
  /** Whether the app quit on it. */
  exits: boolean;
}

/** A step, with what a later gesture needs in order to take it in. */
export interface DraftStep extends RecordedStep {
  before: Snapshot;
  /** What it was aimed at, or typed into. */
  element?: Element;
  /** It only opened a menu of the menu bar. */
  opensMenu?: boolean;
  /** No snapshot was taken between it and the next gesture. */
  isRushed?: boolean;
}

/** The steps so far. */
export class Draft {
  readonly steps: DraftStep[] = [];
  readonly vars: Record<string, string> = {};

  constructor(
    readonly words: Vocabulary,
    readonly home: string,
    private readonly takenVars: readonly string[],
  ) {}

  get last(): DraftStep | undefined {
    return this.steps.at(-1);
  }

  /** Adds a variable, and gives the reference to it. */
  variable(stem: string, value: string): string {
    let name = stem;
    for (let number = 2; name in this.vars || this.takenVars.includes(name); number += 1) name = `${stem}${number}`;
    this.vars[name] = value;
    return `\${vars.${name}}`;
  }

  /** Adds a step that sees its own result. */
  addChecked(action: string, value: unknown, { before }: Moment, more: Partial<DraftStep> = {}): void {
    this.steps.push({ action, value, options: {}, status: 'checked', before, ...more });
  }

  leaveOut(note: string, { before }: Moment): void {
    this.steps.push({ action: '', value: undefined, options: {}, status: 'left out', before, note });
  }

  /** Adds a step with the effect that it was seen to have. `origin` is from before its menu was opened. */
  add(action: string, value: unknown, moment: Moment, more: Partial<DraftStep> = {}, origin?: Snapshot): void {
    const { before, afters } = moment;
    const { last } = this;
    const effects = moment.exits ? { exits: true } : this.effectsIn(moment, more.options?.in !== undefined, origin);
    const isShared = effects && last?.isRushed && last.status === 'unchecked';
    this.steps.push({
      ...{ action, value, before: origin ?? before, isRushed: afters.length === 0 },
      note: isShared
        ? 'The input before came too soon before this one to tell which of them had the effect.'
        : undefined,
      ...more,
      options: { ...more.options, ...effects },
      status: effects ? 'checked' : 'unchecked',
    });
  }

  /** An input that had no effect on screen may have had one on the clipboard. A text that the app does not show is not kept. */
  addCopy(moment: Moment): void {
    const { last, words } = this;
    const { before, afters } = moment;
    const text = afters.at(-1)?.clipboard;
    if (last?.status !== 'unchecked' || !text || text === before.clipboard) return;
    const isShown = before.elements.some(
      ({ ref, facts }) =>
        !words.timeline.secrets.has(ref) && [facts.name, facts.value].some((one) => one?.includes(text)),
    );
    last.status = 'checked';
    this.addChecked('expect', { clipboard: isShown ? words.selectors.text(text) : '/./' }, moment);
  }

  private effectsIn({ before, afters, end }: Moment, isScoped: boolean, origin?: Snapshot): Effects | undefined {
    const { last } = this;
    // The last keys of a text may show only now.
    const typedInto = last?.isRushed && last.action === 'type' ? last.element?.ref : undefined;
    const admits = ({ ref, window }: Element): boolean =>
      ref !== typedInto && (!isScoped || window === before.focusedWindow);
    // The last snapshot may still show the menu that the step before has closed.
    const isStale = last?.isRushed && last.action === 'menu';
    const befores = origin ? [origin, before] : [isStale ? last.before : before];
    const seenIn = (after: Snapshot): Effects | undefined => effectsOf({ befores, after, admits }, this.words);
    // A message may have gone again before the next input.
    const lasting = afters.filter((one) => one.confirmedAt - one.startedAt > 500);
    const final = afters.at(-1);
    const effects = final && (seenIn(final) ?? lasting.map(seenIn).find(Boolean));
    if (!effects) return undefined;
    const first = afters.find((after) => JSON.stringify(seenIn(after)) === JSON.stringify(effects));
    const wait = 2 * ((first?.startedAt ?? end) - end);
    return wait > usualTimeout ? { ...effects, timeout: `${Math.ceil(wait / 1000)}s` } : effects;
  }
}
