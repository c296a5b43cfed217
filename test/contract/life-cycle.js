import { briefly, formTests } from './form.js';

const quit = '{ press: Mod+Q, exits: true, measure: quit }';
const save = ['{ press: Mod+S }', '{ expect: { file: form.txt, text: sync 1 } }'];
const persistence = [
  '{ check: { name: Sync } }',
  quit,
  '{ relaunch: true }',
  '{ expect: { name: Sync, checked: true } }',
];
const lastBriefly = (steps) => [...steps.slice(0, -1), briefly(steps.at(-1))];
const insert = '{ press: Insert, shows: { name: Inserted } }';
const report = '{ click: { name: Report }, shows: { name: Report clicked } }';
const shot = (baseline) => `{ screenshot: form, in: form, baseline: ${baseline}, timeout: 2s }`;
const topMasked = '{ masks: { x: 0, y: 0, width: 560, height: 130 } }';
const samplesOf = ({ timings }, ...names) =>
  names.map((name) => timings.find((one) => one.name === name).samples.length);

const cases = [
  {
    title: 'what an app saves as it quits is there after a relaunch, in every cycle',
    count: 2,
    steps: [
      ...persistence,
      '{ uncheck: { name: Sync } }',
      '{ closeWindow: form }',
      '{ relaunch: true }',
      '{ expect: { name: Sync, checked: false } }',
    ],
    also: (t, outcome) => t.deepEqual(samplesOf(outcome, 'launch', 'quit', 'relaunch', 'relaunch.frame'), [1, 2, 4, 4]),
  },
  { title: 'a relaunch ends an app that still runs', steps: [insert, '{ relaunch: true }', insert] },
  {
    title: 'the last window may take the app with it, and its files can be checked then',
    steps: ['{ press: Mod+Q, closes: form }', '{ expect: { file: form.txt, text: sync 0 } }'],
  },
  {
    title: 'a file witnesses the key before it, and a window that takes a title has opened',
    steps: ['{ check: { name: Sync } }', ...save, ...save, '{ press: Mod+R, opens: renamed, measure: rename }'],
  },
  {
    title: 'a tip is dismissed when it turns up, and that is reported',
    args: ['--tip=1'],
    steps: [insert, '{ idle: 300ms }', report],
    also: (t, { checks }) =>
      t.is(checks.find(({ name }) => name === 'dismissal of tip').reason, 'Dismissed "tip" once.'),
  },
  {
    title: 'a scenario that names the tip is left to handle it',
    args: ['--tip=1'],
    steps: ['{ press: Insert, opens: tip }', '{ expect: { window: tip, for: 300ms } }'],
  },
  ...[
    ['--forget', 'a relaunch', lastBriefly(persistence), 'unmet', /"Sync" } is showing, and is not checked/],
    ['--forget', 'a file', lastBriefly(save), 'no-effect', /The input on line \d+ did not write the file "form.txt"/],
    ['--ignore-quit', 'exits', [briefly(quit)], 'no-effect', /Mod\+Q did not end the app/],
    ['--crash-on-quit', 'exits', [quit], 'crash'],
    ['--crash-on-quit', 'closeWindow', ['{ closeWindow: form }'], 'crash'],
    ['--crash-on-quit', 'a relaunch', ['{ relaunch: true }'], 'crash'],
    ['--fail-on-quit', 'exits', [quit], 'exit', /The app exited with status 7/],
    [
      '--ignore-close',
      'closeWindow',
      [briefly('{ closeWindow: form }')],
      'no-effect',
      /The close button of "form" did not close/,
    ],
  ].map(([fault, by, steps, code, reason]) => ({ title: `${fault} is caught by ${by}`, fault, steps, code, reason })),
  {
    title: 'a file that was right before does not witness a key',
    fault: '--forget',
    steps: ['{ write: { path: form.txt, text: sync 1 } }', ...lastBriefly(save)],
    code: 'no-effect',
    reason: /did not write the file/,
  },
  {
    title: 'a baseline witnesses the key before it',
    steps: ['{ press: Insert }', shot('true')],
    warnings: ['screenshot form'],
  },
  {
    title: 'a key that changes no pixel is not witnessed',
    steps: ['{ press: F5 }', shot('true')],
    code: 'no-effect',
    reason: /changed no pixel/,
  },
  {
    title: 'a baseline that matched before does not witness a key',
    steps: [shot(topMasked), '{ press: Insert }', shot(topMasked)],
    code: 'precondition',
    reason: /matched its baseline before the input too/,
  },
  {
    title: 'a step that had nothing to do does not witness a key',
    steps: ['{ press: F5 }', '{ uncheck: { name: Sync } }'],
    status: 'blocked',
    code: 'unwitnessed',
    reason: /had nothing to do.*"press"/,
  },
  {
    title: 'a step that needs an app which has ended says so',
    steps: ['{ closeWindow: form }', '{ run: [sleep, 1] }', insert],
    code: 'exit',
    reason: /The app exited.*Add "relaunch: true"/,
  },
  {
    title: 'a tip that stays is not passed over',
    ...{ args: ['--tip=1'], fault: '--stuck-tip', steps: [insert, '{ idle: 300ms }', report] },
    code: 'no-effect',
    reason: /"tip" could not be dismissed.*Escape did not close/,
  },
];

const preamble = 'dismiss: [{ window: tip, press: Escape, timeout: 2s }]\n';

export const lifeCycleContract = (open, flags) =>
  formTests(open, cases, { preamble, flags: [...flags, '--update-baselines'] });
