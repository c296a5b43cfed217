// With each of the rig's ways to see or reach an app broken in turn, no app is blamed, and no fault passes.
import { readFileSync } from 'node:fs';
import test from 'ava';
import { cycles, impatient } from '../../support/control.js';
import { eventually } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const click = ['{ click: { name: Activity }, shows: { role: window, name: Activity } }'];
const scroll = ['{ scroll: { on: { role: table }, for: 1s }, measure: list }'];
const screenshot = ['{ screenshot: main, in: main }'];
const budget = (name, limit) => [`budgets: { ${name}: { max: ${limit} } }`];
const regrant = 'Privacy & Security > Accessibility';

/** The knob, the plan, the flag that breaks the app, and what both builds are told. */
const blocking = {
  keys: ['keys-vanish', { steps: cycles.search }, '--swallow-key', `Keys do not work on this Mac.*${regrant}`],
  "an audit's keys": ['keys-vanish', { steps: ['{ audit: main }'] }, '--skip-tab', `Keys do not work.*${regrant}`],
  'the focus': ['secure-input', { steps: cycles.search }, '--swallow-key', 'Secure input is on.*Secure Keyboard Entry'],
  typing: ['input-method', { steps: cycles.search }, '--drop-character', 'An input method is active.*such as ABC'],
  'the pointer': ['pointer-vanishes', { steps: click }, '--twin-button', `The pointer does not work.*${regrant}`],
  'the tree': [
    'accessibility-broken',
    { steps: cycles.search },
    '--swallow-key',
    `Accessibility does not work.*${regrant}`,
  ],
  'the tree, with nothing to look for': [
    'accessibility-broken',
    { steps: ['{ expect: { window: main } }'] },
    '--fatal-start',
    `Accessibility does not work.*${regrant}`,
  ],
  'captures that fail': [
    'capture-fails',
    { steps: screenshot },
    '--moved-control',
    'Captures do not work.*Screen Recording',
  ],
  'captures that are empty': [
    'capture-transparent',
    { steps: screenshot },
    '--moved-control',
    'Captures do not work.*title bar.*Screen Recording',
  ],
  'frames that stop for good': [
    'frames-die',
    { steps: cycles.search, count: 3 },
    '--frozen-screen=2',
    'stream of frames went silent.*Keep the display awake',
  ],
  timers: [
    'late-timers',
    { steps: scroll, args: ['--rows=3000'], scenario: budget('list.hitch', '5ms/s') },
    '--scroll-stall=150',
    'timers came late.*kern.timer.coalescing_enabled=0',
  ],
};

/** A run of a sound build and of one with this flag. */
async function runBoth(mac, { steps, scenario = [], args = [], count }, ...flags) {
  const variants = flags.map((flag, index) => `broken${index}: { args: ${JSON.stringify([...args, flag])} }`);
  const settings = [...scenario, `variants: { sound: { args: ${JSON.stringify(args)} }, ${variants.join(', ')} }`];
  const app = ['ready: { window: main }'];
  const run = await mac.runPlan({ app, steps: impatient(steps), count, scenario: settings });
  const reasonsOf = ({ checks }) =>
    checks.flatMap(({ status, reason }) => (status === 'passed' ? [] : reason)).join('\n');
  return { ...run, scenarios: run.result.scenarios.map((one) => ({ ...one, reasons: reasonsOf(one) })) };
}

for (const [sense, [knob, plan, flag, message]] of Object.entries(blocking))
  test.serial(
    `without ${sense}, a sound app is blocked, with the remedy, and a broken one does not pass`,
    async (t) => {
      const mac = simulatedMac(t, knob);
      const { scenarios, text } = await runBoth(mac, plan, flag);
      const [sound, broken] = scenarios;
      t.is(sound.status, 'blocked', text);
      t.regex(sound.reasons, new RegExp(message, 's'));
      t.not(broken.status, 'passed', text);
      t.deepEqual(mac.leftovers(), []);
    },
  );

for (const [knob, message] of [
  ['trees-empty', /tree of the window has gone empty/],
  ['frames-repeat', /stream of frames lacks what a capture.*Keep the display awake/],
])
  test.serial(`a sound app is blocked once ${knob}`, async (t) => {
    const mac = simulatedMac(t);
    const [open, , close] = cycles.search;
    const steps = [open, close, `{ run: [/usr/bin/touch, ${mac.path(knob)}] }`, ...impatient([open])];
    const { code, text } = await mac.runPlan({ steps });
    t.is(code, 2, text);
    t.regex(text, message);
  });

for (const knob of ['values-fail', 'trees-empty'])
  test.serial(`with ${knob}, errors on screen are listed as not measured`, async (t) => {
    const mac = simulatedMac(t);
    const steps = [`{ run: [/usr/bin/touch, ${mac.path(knob)}] }`, '{ press: Mod+F, redraws: main }'];
    const { text } = await mac.runPlan({ args: ['--error-bar=1'], steps });
    t.regex(text, /Not measured: whether an error shows in "Control"/);
  });

test.serial('keys that stop arriving during a pass block it', async (t) => {
  const mac = simulatedMac(t);
  const run = mac.start(mac.plan({ count: 100_000, steps: impatient(cycles.search) }));
  await eventually('some cycles', () => mac.lines('keys').length > 30);
  mac.turnOn('keys-vanish');
  const { code, problem, text } = await run.done;
  t.is(code, 2, text);
  t.regex(problem.reason, /Keys do not work on this Mac/);
});

for (const [knob, steps, message] of [
  ['pointer-vanishes', ['{ choose: { option: Large, from: { role: combobox } } }'], /The pointer does not work/],
  ['keys-vanish', ['{ press: Menu }', '{ invoke: { name: Archive }, shows: { text: Archived } }'], /Keys do not work/],
])
  test.serial(`with ${knob}, an input that only leads up to a target is not blamed on the app`, async (t) => {
    const mac = simulatedMac(t, knob);
    const { code, problem, text } = await mac.runPlan({ args: ['--form'], steps: impatient(steps) });
    t.is(code, 2, text);
    t.regex(problem.reason, message);
  });

test.serial('an action that the app refuses is named with its error', async (t) => {
  const mac = simulatedMac(t, 'actions-fail');
  const { problem } = await mac.runPlan({ steps: impatient(['{ menu: Help > About, opens: about }']) });
  t.regex(problem.reason, /refused the accessibility request, with error -25200/);
});

test.serial('doctor tries the tree and the pointer', async (t) => {
  const mac = simulatedMac(t, 'accessibility-broken', 'pointer-vanishes');
  const { code, stdout } = await mac.command(['doctor', '--disposable']).done;
  t.is(code, 2);
  t.regex(stdout, /Accessibility queries: not answered.*Pointer: does not follow/s);
});

test.serial('with a pointer that works, a click without its effect is the fault of the app', async (t) => {
  const mac = simulatedMac(t);
  const { code, text } = await mac.runPlan({ steps: impatient(['{ click: { name: Add note }, opens: panel }']) });
  t.is(code, 1, text);
  t.deepEqual(mac.leftovers(), []);
});

for (const knob of ['frames-silent', 'frames-stall', 'frames-stall-once'])
  test.serial(`with ${knob}, drawing is still verified, and only a budget on frames is blocked`, async (t) => {
    const mac = simulatedMac(t, knob);
    const steps = [...cycles.panel, cycles.search[0].replace(', measure: open', ''), cycles.search[2]];
    const flags = ['--frozen-screen=3', '--undrawn-panel'];
    const scenario = [`budgets: { open: { max: 1 min }, open.frame: { max: 1 min } }`];
    const plan = { steps, count: 2, scenario };
    const { scenarios, text } = await runBoth(mac, plan, ...flags);
    const [sound, ...broken] = scenarios;
    t.deepEqual(
      sound.checks.flatMap(({ name, status }) => (status === 'passed' ? [] : [[name, status]])),
      [['open.frame max budget', 'blocked']],
      text,
    );
    t.regex(sound.checks.find(({ name }) => name === 'frames').reason, /verified by captures.*silent.*display awake/s);
    for (const { status, reasons } of broken) {
      t.is(status, 'failed', text);
      t.regex(reasons, /not drawn|no pixel showed/);
    }
    t.deepEqual(mac.leftovers(), []);
  });

test.serial('a stream that stops in the middle of a scroll hides no hitch, and gives no time', async (t) => {
  const mac = simulatedMac(t, 'frames-stall-in-motion');
  const scenario = budget('list.hitch', '50ms/s');
  const { code, text } = await mac.runPlan({ args: ['--rows=3000', '--scroll-stall=150'], steps: scroll, scenario });
  t.is(code, 2, text);
  t.regex(text, /stream of frames went silent/);
});

test.serial('without frames, a scroll has no time', async (t) => {
  const mac = simulatedMac(t, 'frames-silent');
  const { code, text } = await mac.runPlan({ args: ['--rows=3000'], steps: scroll, scenario: budget('list', '200ms') });
  t.is(code, 2, text);
  t.regex(text, /only once the wheel has stopped/);
});

test.serial('late timers are measured, and a budget that they cannot explain still fails', async (t) => {
  const mac = simulatedMac(t, 'late-timers');
  const steps = [cycles.search[0], `{ type: ${'a'.repeat(60)}, measure: typing, timeout: 30s }`];
  const budgets = 'budgets: { open: { max: 1s }, typing: { max: 1500ms } }';
  const { checks, out } = await mac.runPlan({ args: ['--slow-open=2000'], steps, scenario: [budgets] });
  const [open, typing] = checks.filter(({ name }) => name.endsWith('budget'));
  t.deepEqual([open.status, typing.status], ['failed', 'blocked'], typing.reason);
  t.regex(typing.reason, /timers came later.*coalescing/);
  t.true(JSON.parse(readFileSync(`${out}/environment.json`, 'utf8')).timerLatenessMs > 8);
});

test.serial('doctor names what would block a run, and lets one go ahead', async (t) => {
  const mac = simulatedMac(t, 'late-timers', 'secure-input', 'input-method', 'frames-silent');
  const { code, stdout } = await mac.command(['doctor', '--disposable']).done;
  t.is(code, 0);
  for (const line of [
    /! Timers: .* late/,
    /! Secure input: on/,
    /! Input method: active/,
    /! Frames: cannot.*\n.*silent/,
  ])
    t.regex(stdout, line);
});
