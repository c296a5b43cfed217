// What a person does beyond clicks and typing, on test/fixtures/desk.py and its likes.
import test from 'ava';
import { assertCode } from './codes.js';

const says = (text) => `shows: { text: "/^${text}$/" }`;
const pad = (x, y) => `{ name: Pad, at: [${x}, ${y}] }`;
const note = '{ role: textfield, name: Note }';
const volume = '{ role: slider, name: Volume }';

/** They hold at any scale. */
export const pointerSteps = [
  `{ click: { description: Pause the playback }, ${says('Paused')}, measure: click }`,
  `{ click: ${pad(125, 50)}, ${says('Left 1 on the right')} }`,
  `{ click: ${pad(10, 10)}, button: middle, ${says('Middle 1')} }`,
  `{ click: ${pad(40, 40)}, count: 3, ${says('Left 3')} }`,
  `{ drag: { from: ${pad(10, 10)}, via: ${pad(60, 55)}, to: ${pad(110, 10)}, for: 100ms }, ${says('Drew a bend')} }`,
  `{ click: { name: Pad }, hold: 700ms, ${says('Long press')} }`,
  `{ mouseDown: ${pad(10, 30)}, ${says('Left 1')} }`,
  `{ hover: ${pad(90, 30)} }`,
  `{ mouseUp: true, ${says('Drew a line')} }`,
  '{ keyDown: Shift }',
  `{ click: ${pad(40, 10)}, ${says('Left 1 with Shift')} }`,
  '{ keyUp: Shift }',
  `{ click: ${pad(70, 50)}, ${says('Left 1')} }`,
  `{ set: { on: ${volume}, to: 77 }, measure: set }`,
  '{ expect: { role: slider, value: "77", min: 0, max: 100 } }',
  `{ selectText: { on: ${note}, text: wide } }`,
  '{ expect: { name: Note, selection: wide } }',
  '{ screenshot: pad, of: { role: button, name: Pad } }',
];

const cases = [
  {
    title: 'a key is held, a modifier is pressed alone, and the keypad is told from the digits',
    steps: [
      '{ press: Space, hold: 600ms, shows: { text: Preview } }',
      '{ expect: { text: Preview, absent: true } }',
      `{ press: Alt, ${says('Alt tapped')} }`,
      `{ press: Numpad7, ${says('Keypad 7')} }`,
    ],
  },
  {
    title: 'what is still down is released as its cycle ends',
    cycles: 2,
    steps: [
      '{ keyDown: Space, shows: { text: Preview } }',
      `{ click: ${pad(10, 10)}, ${says('Left 1')} }`,
      '{ keyDown: Shift }',
      `{ mouseDown: ${pad(125, 50)}, ${says('Left 1 on the right with Shift')} }`,
    ],
  },
  {
    title: 'the clipboard is written, read, and shows that a click has arrived',
    steps: [
      '{ clipboard: Grüße 日本 }',
      `{ press: Mod+V, ${says('Pasted Grüße 日本')} }`,
      '{ click: { name: Copy } }',
      '{ expect: { clipboard: /^hel/ } }',
    ],
  },
  {
    title: 'a window is maximised, minimised, made full screen, restored and moved',
    steps: [
      '{ window: { state: maximized }, measure: maximise }',
      '{ expect: { window: large } }',
      '{ window: { state: normal } }',
      '{ window: { state: minimized }, in: desk }',
      '{ expect: { windows: 0 } }',
      '{ window: { state: normal }, in: desk }',
      '{ window: { state: fullscreen } }',
      '{ expect: { window: large } }',
      '{ window: { state: normal } }',
      '{ window: { move: [700, 300] } }',
      '{ expect: { window: large, absent: true } }',
      pointerSteps[0],
    ],
  },
  {
    title: 'the successor of an app that restarts itself is the app',
    steps: [
      '{ click: { name: Restart }, restarts: true, measure: restart }',
      '{ expect: { text: Restarted } }',
      pointerSteps[0],
    ],
  },
  ...[
    ['a value out of range', [`{ set: { on: ${volume}, to: 101 } }`], 'no-target', /goes from 0 to 100/],
    [
      'a text that is not there',
      [`{ selectText: { on: ${note}, text: narrow } }`],
      'no-target',
      /does not hold the text/,
    ],
    ['a key that is not down', [`{ keyUp: Shift, ${says('Paused')} }`], 'no-target', /Shift is not down/],
    [
      'a restart that does not happen',
      ['{ click: { name: Copy }, restarts: true, timeout: 1s }'],
      'no-effect',
      /did not end the app/,
    ],
    [
      'a wait for a window that is minimised',
      ['{ window: { state: minimized } }', '{ expect: { window: desk }, timeout: 1s }'],
      'unmet',
      /has no window but the minimised "Desk"/,
    ],
    [
      'a clipboard that was right before',
      ['{ clipboard: hello }', '{ click: { name: Copy }, timeout: 2s }', '{ expect: { clipboard: hello } }'],
      'precondition',
      /that was so before/,
    ],
  ].map(([what, steps, code, reason]) => ({ title: `${what} fails`, steps, code, reason })),
];

const refusals = [
  [
    'a value',
    [`{ set: { on: ${volume}, to: 77 }, timeout: 2s }`],
    'no-effect',
    /did not take the value 77.*It holds 50/,
  ],
  ['a selection', [`{ selectText: { on: ${note}, from: 6, to: 10 }, timeout: 2s }`], 'no-effect', /was not selected/],
  [
    'a copy',
    ['{ click: { name: Copy } }', '{ expect: { clipboard: hello }, timeout: 1s }'],
    'no-effect',
    /holds no text/,
  ],
  ['a restart', ['{ click: { name: Restart }, restarts: true }'], 'exit', /left no successor/],
].map(([what, steps, code, reason]) => ({ title: `${what} that the app refuses fails`, steps, code, reason }));

export const deskPlan = (app, scenarios) => `app: ${JSON.stringify(app)}
windows: { desk: { title: Desk }, large: { width: { min: 1900 } } }
scenarios:
${scenarios.map(({ steps, cycles = 1 }, index) => `  case-${index}: { cycles: ${cycles}, steps: [${steps.join(', ')}] }`).join('\n')}
`;

export const problemsOf = ({ checks }) => checks.filter(({ status, warning }) => status !== 'passed' || warning);

/** `open` gives a sandbox and the plan's `app`. One that is `stubborn` takes back what is done to it. */
export function deskContract(label, open, more = []) {
  for (const [isStubborn, all] of [
    [false, [...more, ...cases]],
    [true, refusals],
  ]) {
    let running;
    const start = async (t) => {
      const { box, app, flags } = open(t, isStubborn);
      return { ...(await box.run(deskPlan(app, all), flags)), left: box.leftovers() };
    };
    for (const [index, { title, code, reason }] of all.entries())
      test.serial(`${label}: ${title}`, async (t) => {
        running ??= start(t);
        const { result, text, left } = await running;
        t.deepEqual(left, [], text);
        const problems = problemsOf(result.scenarios[index]);
        if (!code) return t.deepEqual(problems, []);
        t.like(problems[0], { status: 'failed' }, text);
        t.regex(problems[0].reason, reason);
        assertCode(t, problems[0], code);
      });
  }
}
