// What the self-test proves, as scenarios for the control app and the flags that plant a fault in it.

import { size } from '../base/words.js';
import type { RunResult } from '../model/result.js';

/** Says how a fault showed, or nothing if it did not. */
export type Detector = (result: RunResult) => string | undefined;

export interface Capability {
  name: string;
  scenario: object;
  /** The one that is run, if not `timing`. */
  pass?: string;
  faults: [flag: string, detector: Detector][];
  /** Its first run only writes the baseline. */
  needsBaseline?: boolean;
  needsSwiftUI?: boolean;
  crashesApp?: boolean;
}

export const controlWindows = {
  main: { title: 'Control' },
  panel: { has: { role: 'textfield', name: 'Quick find' } },
  about: { has: { text: '/^Version/' } },
  form: { title: 'Form' },
  files: { title: 'Open' },
};

export const field = { role: 'textfield', name: 'Search' };
export const addNoteButton = { name: 'Add note' };
export const table = { role: 'table' };
export const firstRow = { name: 'Row 1' };
const within = { timeout: '3s' };
export const search = [
  { press: 'Mod+F', shows: field, measure: 'open', ...within },
  { type: 'audit ${cycle}', into: field, ...within },
  { press: 'Escape', hides: field, ...within },
];
export const panel = [
  { press: 'Mod+K', opens: 'panel', ...within },
  { press: 'Escape', closes: 'panel', ...within },
];
export const about = [
  { menu: 'Help > About', opens: 'about' },
  { expect: { window: 'about', count: 1, for: '200ms' } },
  { press: 'Mod+W', closes: 'about' },
];
const addNote = [{ invoke: addNoteButton, shows: { text: 'Notes: ${cycle}' } }];

/** A check that fails for any other reason has not caught the fault. */
export const failure =
  (words: RegExp, statuses = ['failed']): Detector =>
  ({ scenarios }) =>
    scenarios.scenarios
      .flatMap(({ checks }) => checks)
      .find(({ name, status, reason }) => statuses.includes(status) && words.test(`${name}: ${reason}`))
      ?.reason.split('\n')[0];

/** If macOS refuses the exit status, only a crash report tells of a crash, and that may be late. */
const crash: Detector = (result) =>
  failure(result.environment.os.platform === 'macos' ? /The app (crashed|exited\.)/ : /The app crashed/)(result);

/** Some systems tell only a process's parent how it ended. */
const helperCrash = failure(/^helper processes/, ['failed', 'passed']);

const hotFunction: Detector = ({ metrics }) =>
  metrics.profiles[0]?.cpu?.functions.slice(0, 3).some(({ name }) => name.includes('planted_hot_function'))
    ? 'planted_hot_function is among the three heaviest functions.'
    : undefined;

const busyView: Detector = ({ metrics }) =>
  metrics.profiles[0]?.views?.some(({ name }) => name.includes('PlantedView'))
    ? 'PlantedView is among the updated views.'
    : undefined;

const persistence: Detector = ({ metrics }) => {
  const bytes = metrics.profiles[0]?.persistentBytes ?? 0;
  return bytes > 150e6 ? `${size(bytes)} persist.` : undefined;
};

const profiler = (name: string, fault: Capability['faults'][number], settings = {}, scenario = {}): Capability => ({
  name,
  pass: name,
  scenario: { warmup: 2, cycles: 10, steps: panel, profilers: { name, ...settings }, ...scenario },
  faults: [fault],
});

export const capabilities: Capability[] = [
  {
    name: 'input',
    scenario: { cycles: 4, steps: search },
    faults: [
      ['--swallow-key', failure(/Mod\+F did not show/)],
      ['--drop-character', failure(/It holds "aud"/)],
      ['--twin-field=4', failure(/did not hide|matches several elements/, ['failed', 'blocked'])],
    ],
  },
  {
    name: 'windows',
    scenario: { cycles: 3, steps: [...panel, ...about] },
    faults: [
      ['--stuck-panel', failure(/Escape did not close/)],
      ['--duplicate-about', failure(/more than once|saw 2/)],
    ],
  },
  {
    name: 'health',
    scenario: { cycles: 2, steps: panel },
    faults: [
      ['--freeze-after=2', failure(/The app hangs/)],
      ['--alert-after=2', failure(/an alert that no step awaited/)],
    ],
  },
  {
    name: 'timing',
    scenario: { cycles: 3, steps: search, budgets: { open: { p50: '400ms' } } },
    faults: [['--slow-open=450', failure(/^open p50 budget/)]],
  },
  {
    name: 'frames',
    scenario: {
      cycles: 3,
      steps: [{ ...panel[0], measure: 'open' }, panel[1]],
      budgets: { 'open.frame': { p50: '400ms' } },
    },
    faults: [
      ['--slow-draw=450', failure(/^open\.frame p50 budget/)],
      ['--blank-panel', failure(/one flat colour/)],
    ],
  },
  {
    name: 'capture',
    scenario: { steps: [{ screenshot: 'main', in: 'main', baseline: true, ...within }] },
    needsBaseline: true,
    faults: [['--moved-control', failure(/differs from/)]],
  },
  {
    name: 'audit',
    scenario: { steps: [{ audit: 'main' }] },
    faults: [
      ['--unnamed-button', failure(/No name/)],
      ['--skip-tab', failure(/Tab never reaches/)],
    ],
  },
  {
    name: 'heap',
    pass: 'memory',
    scenario: { warmup: 10, cycles: 50, steps: search, memory: { cooldown: '300ms' } },
    faults: [
      ['--leak-heap', failure(/^heap growth/)],
      ['--leak-descriptors', failure(/^(total )?descriptor/)],
      ['--leak-threads', failure(/^thread/)],
    ],
  },
  {
    name: 'processes',
    pass: 'memory',
    scenario: { warmup: 10, cycles: 50, steps: search, memory: { cooldown: '300ms' } },
    faults: [
      ['--helper-leak', failure(/^helper heap growth/)],
      ['--leak-shared', failure(/^footprint growth/)],
      ['--leak-zombies', failure(/^process growth/)],
    ],
  },
  profiler('cpu', ['--hot-function', hotFunction], {}, { cycles: 30 }),
  profiler(
    'signposts',
    ['--slow-open=300', failure(/^PanelOpen p50 budget/)],
    { intervals: ['PanelOpen', 'PanelClose'].map((name) => ({ name, subsystem: 'dev.apprig.control' })) },
    { budgets: { PanelOpen: { p50: '250ms' } } },
  ),
  profiler('hitches', ['--slow-open=300', failure(/^hitch-time ratio/)], { ratio: '100ms/s' }),
  profiler('hangs', ['--slow-open=600', failure(/^hangs/)], { limit: '500ms', cycles: 3 }),
  { ...profiler('swiftui', ['--hot-function', busyView], {}, { steps: addNote }), needsSwiftUI: true },
  profiler('allocations', ['--leak-heap=20000000', persistence]),
  {
    name: 'crashes',
    scenario: { cycles: 2, steps: panel },
    crashesApp: true,
    faults: [
      ['--crash=2', crash],
      ['--crash-after=2', crash],
      ['--crash-on-quit', failure(/crashed .*as it quit/)],
      ['--helper-crash', helperCrash],
    ],
  },
];
