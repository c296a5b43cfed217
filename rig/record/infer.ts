import { Draft, type DraftStep, type Moment } from './draft.js';
import { type Gesture, gesturesOf } from './gestures.js';
import { addPress, addTyping } from './key-steps.js';
import { addClick, addDrag, addScroll } from './pointer-steps.js';
import type { RecordedStep, Recording } from './recording.js';
import { Selectors } from './selectors.js';
import { Timeline } from './timeline.js';
import { partsOf } from './typed-text.js';
import { WindowNames } from './window-names.js';

/** An app that is still there this long after the last input did not quit on it. */
const quittingTime = 2000;

export interface Inferred {
  steps: RecordedStep[];
  windows: Record<string, object>;
  vars: Record<string, string>;
}

/** The names that a plan uses already. */
export type Taken = Partial<Record<'windows' | 'vars', readonly string[]>>;

function add(gesture: Gesture, moment: Moment, draft: Draft): void {
  if (gesture.kind === 'gap') draft.leaveOut(`${gesture.reason} Some input may be missing here.`, moment);
  else if (gesture.kind === 'typing') addTyping(gesture, moment, draft);
  else if ('key' in gesture) addPress(gesture, moment, draft);
  else if ('button' in gesture) addClick(gesture, moment, draft);
  else if (gesture.kind === 'drag') addDrag(gesture, moment, draft);
  else addScroll(gesture, moment, draft);
}

/** A plan takes an input without an effect only before one that is checked. A blind `type` would be read back. */
function markUnchecked(steps: readonly DraftStep[]): RecordedStep[] {
  const lastChecked = steps.findLastIndex(({ status }) => status === 'checked');
  return steps.map(({ action, value, options, status, note, isRushed }, index) => {
    const step = { action, value, options, status, note };
    if (status !== 'unchecked') return step;
    const why = isRushed ? 'the rig could not read the app before what came next' : 'no effect was seen';
    if (index < lastChecked && action !== 'type')
      return { ...step, note: `Not checked: ${why}. Only the steps after it can show that it arrived.` };
    return { ...step, status: 'left out', note: `Left out: ${why}. Give it an effect to put it back.` };
  });
}

/** Turns what a person did into steps. It is pure, and the same on every platform. */
export function inferSteps(recording: Recording, taken: Taken = {}): Inferred {
  const { events, hasExited, home } = recording;
  const timeline = new Timeline(recording);
  const windows = new WindowNames(timeline, home, taken.windows ?? []);
  const draft = new Draft({ timeline, windows, selectors: new Selectors(timeline, home) }, home, taken.vars ?? []);
  const momentOf = ({ start, end }: Gesture, index: number, all: readonly Gesture[]): Moment => {
    const next = all.slice(index + 1).find(({ kind }) => kind !== 'gap');
    const afters = timeline.between(end, next?.start);
    const exits = hasExited && !next && afters.every(({ confirmedAt }) => confirmedAt - end < quittingTime);
    return { before: timeline.before(start), afters, end, exits };
  };
  const gestures = gesturesOf(events, timeline).flatMap((gesture, index, all): Gesture[] =>
    gesture.kind === 'typing' ? partsOf(gesture, momentOf(gesture, index, all), timeline) : [gesture],
  );
  for (const [index, gesture] of gestures.entries()) {
    const moment = momentOf(gesture, index, gestures);
    add(gesture, moment, draft);
    draft.addCopy(moment);
  }
  const steps = markUnchecked(draft.steps);
  const named = steps.flatMap(({ action, value, options }) => [
    action === 'closeWindow' && value,
    options.in,
    options.opens,
    options.closes,
  ]);
  const used = Object.entries(windows.selectors).filter(([name]) => named.includes(name));
  return { steps, windows: Object.fromEntries(used), vars: draft.vars };
}
