// What the macOS driver takes on trust. Each belief has a launch of its own, so that one that is wrong hides no other.

import type { Check, RunResult } from '../model/result.js';
import { about, type Detector, failure, field, panel, search } from './capabilities.js';
import type { Subject } from './control-plan.js';
import { firstProblem, type Trial } from './trials.js';

export interface Belief extends Subject {
  claim: string;
  flags: string[];
  usesKeys: boolean;
  /** The flags of an earlier launch, which must end the app. */
  afterLaunchWith?: string[];
  /** What must show. Without it, the scenario must pass. */
  shows?: Detector;
  /** What the driver says, as it blocks a pass, when this belief is wrong. */
  refutation?: RegExp;
}

/** The recorder runs only for beliefs that need frames, since a dialog that it raises would spoil the others. */
const belief = (
  name: string,
  claim: string,
  scenario: { steps?: (object | undefined)[]; [key: string]: unknown },
  { flags = [], ...more }: Partial<Pick<Belief, 'flags' | 'shows' | 'refutation'>> = {},
): Belief => ({
  name,
  claim,
  pass: 'timing',
  scenario: { frames: false, ...scenario },
  flags,
  ...more,
  usesKeys: scenario.steps?.some((step) => step && ('press' in step || 'audit' in step)) ?? false,
});

const [openSearch] = search;
const [openPanel, closePanel] = panel;
const [openAbout] = about;
const timedPanel = [{ ...openPanel, measure: 'open' }, closePanel];
const generous = { max: '1 min' };
const slowDraw = 450;

const listedBeforeDrawn: Detector = ({ metrics }) => {
  const medianOf = (name: string): number => metrics.timings.find((one) => one.name === name)?.p50 ?? Number.NaN;
  const lead = medianOf('open.frame') - medianOf('open');
  return lead > slowDraw / 2 ? `It was listed ${Math.round(lead)} ms before its frame.` : undefined;
};

const lostFocus = /alert of macOS|took the keyboard focus/;
const postedKeys = 'posted-keys';

export const beliefs: Belief[] = [
  belief(postedKeys, 'keys that are posted to a PID reach an app that the rig has activated', {
    steps: [openSearch],
  }),
  belief('long-text', 'no character of a long text is lost', {
    steps: [openSearch, { type: 'Café 0123456789 '.repeat(12).trim(), into: field }],
  }),
  belief('select-all', 'Command-A selects what a field holds', {
    steps: [openSearch, { type: 'first', into: field }, { type: 'second', into: field }],
  }),
  belief('panel-focus', 'a non-activating panel takes typing', {
    steps: [openPanel, { type: 'note', into: { role: 'textfield' }, in: 'panel' }],
  }),
  belief('closed-menu', 'an item can be pressed while its menu is closed', { steps: [openAbout] }),
  belief('hit-test', 'a hit test finds the element, and a click reaches it', {
    steps: [{ click: { name: 'Add note' }, shows: { text: 'Notes: 1' } }],
  }),
  belief('status-item', "an app's status item can be found and clicked", {
    steps: [{ statusItem: true, opens: 'panel' }],
  }),
  belief('url', 'a URL reaches the launched copy', { steps: [{ url: 'apprig-control://panel', opens: 'panel' }] }),
  belief(
    'keyboard-mode',
    'Tab stops at every control, with the keyboard navigation that the rig may set on this Mac',
    { steps: [{ audit: 'main' }] },
    { refutation: /kept Tab to the fields/ },
  ),
  belief(
    'quiet-capture',
    'a capture raises no alert that takes the focus',
    {
      steps: [{ screenshot: 'main', in: 'main' }, { idle: '2s' }, openSearch],
    },
    { refutation: lostFocus },
  ),
  belief(
    'wheel-direction',
    'a posted wheel event keeps its direction',
    {
      frames: true,
      steps: [{ scroll: { on: { role: 'table' }, direction: 'down', for: '500ms' }, hides: { name: 'Row 1' } }],
    },
    { flags: ['--rows=3000'] },
  ),
  belief(
    'visible-rows',
    'a long table says which of its rows are in view',
    { steps: [{ press: 'End', shows: { name: 'Row 70000' }, hides: { name: 'Row 1' } }] },
    { flags: ['--rows=70000'] },
  ),
  belief(
    'alert-tree',
    'an NSAlert can be told from its tree',
    { steps: panel },
    { flags: ['--alert-after=1'], shows: failure(/an alert that no step awaited/) },
  ),
  belief('first-frame', "a filter that is made before the app shows the app's first frame", {
    frames: true,
    launches: 1,
    budgets: { 'launch.frame': generous },
  }),
  belief('frame-delivery', 'each frame comes before the rig stops waiting for it', {
    frames: true,
    cycles: 5,
    steps: timedPanel,
    budgets: { 'open.frame': generous },
  }),
  belief(
    'listed-before-drawn',
    'AppKit lists a window before a slow draw of it ends',
    { frames: true, cycles: 3, steps: timedPanel, budgets: { 'open.frame': generous } },
    { flags: [`--slow-draw=${slowDraw}`], shows: listedBeforeDrawn },
  ),
  belief(
    'crash-report',
    'a crash report is written before the rig stops waiting for it',
    { steps: [openSearch] },
    { flags: ['--crash=1'], shows: failure(/The app crashed/) },
  ),
  {
    ...belief(
      'focus-after-crash',
      'a launch gets the focus after the app has crashed',
      { steps: [openSearch] },
      { refutation: lostFocus },
    ),
    afterLaunchWith: ['--crash=1'],
  },
];

export const crashesApp = ({ flags, afterLaunchWith = [] }: Belief): boolean =>
  [...flags, ...afterLaunchWith].some((flag) => flag.startsWith('--crash'));

function verdictOn({ name, claim, shows, usesKeys, refutation }: Belief, result: RunResult, keysFail: boolean): Check {
  const check = { name, stage: 'belief' };
  const problem = firstProblem(result);
  const seen = shows?.(result);
  if (shows ? seen : !problem) return { ...check, status: 'passed', reason: `Held: ${claim}. ${seen ?? ''}`.trim() };
  const status =
    usesKeys && keysFail
      ? 'blocked'
      : refutation?.test(problem?.reason ?? '')
        ? 'failed'
        : (problem?.status ?? 'failed');
  const lead = status === 'blocked' ? 'Not known' : 'Did not hold';
  const doubt = usesKeys && keysFail ? ` It takes keys, and ${postedKeys} did not pass.` : '';
  const reason = `${lead}: ${claim}.${doubt}\n${problem?.reason ?? 'The run passed without showing it.'}`;
  return { ...problem, ...check, status, reason, place: undefined };
}

export async function* tryBeliefs(
  chosen: readonly Belief[],
  trialOf: (belief: Belief) => Trial,
): AsyncGenerator<Check> {
  let keysFail = false;
  for (const one of chosen) {
    const { name, claim, flags, afterLaunchWith } = one;
    const trial = trialOf(one);
    if (afterLaunchWith && !failure(/The app (crashed|exited)/)(await trial(afterLaunchWith)))
      yield { name, stage: 'belief', status: 'blocked', reason: `Not known: ${claim}.\nThe app did not crash first.` };
    else {
      const verdict = verdictOn(one, await trial(flags), keysFail);
      if (name === postedKeys) keysFail = verdict.status !== 'passed';
      yield verdict;
    }
  }
}
