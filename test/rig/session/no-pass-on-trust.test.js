// Whatever becomes of the driver's answers, a broken app never passes.

import test from 'ava';
import fc from 'fast-check';
import { sleep } from '../../../dist/rig/base/clock.js';
import { Unanswered } from '../../../dist/rig/base/fault.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const cycles = 4;
const search = [
  { press: 'F', shows: field },
  { press: 'Escape', hides: field },
];
/** Counts the cycles for the app, and asks the other windows nothing, so that their silence meets the step after it. */
const lead = search.map((step) => ({ ...step, in: 'main' }));
const panel = [
  { press: 'K', opens: 'panel' },
  { press: 'W', closes: 'panel' },
];
const add = { click: { name: 'Add' }, changes: { text: '/^Notes/' } };

/** Plants something in the last cycle, by when the cache has earned its trust. */
const late = (plant) => (app) => {
  app.onOpen = () => app.openings === cycles && plant(app);
};
const lateElement = (window, facts) => late((app) => app.screen.add(app[window].root, facts));
const ignores = (input) => late(({ screen }) => delete screen.on[input]);

/** Each has steps that a sound app passes, and a change to the app that a person would see them fail on. */
const defects = {
  'a key that does nothing': [search, ignores('Escape')],
  'a click that does nothing': [[...lead, add], ignores('click')],
  'a panel that stays open': [[...lead, ...panel], ignores('W')],
  'lost text': [[search[0], { type: 'note', into: field }, search[1]], ignores('type')],
  'a second field that stays': [search, lateElement('main', field)],
  'a second field in another window': [search, lateElement('side', field)],
  'a second target in another window': [[...lead, add], lateElement('side', { role: 'button', name: 'Add' })],
  'a second window of the same name': [[...lead, ...panel], lateElement('side', { role: 'text', name: 'Quick find' })],
  'text that must be absent': [
    [...lead, { expect: { text: 'Error', absent: true } }],
    lateElement('side', { role: 'text', name: 'Error' }),
  ],
  'text that must stay absent': [
    [...lead, { expect: { name: 'Error', absent: true, for: '20ms' } }],
    lateElement('side', { role: 'text', name: 'Error' }),
  ],
  'one button too many': [[...lead, { expect: { role: 'button', count: 1 } }], lateElement('side', { role: 'button' })],
  'another first button': [
    [...lead, { expect: { role: 'button', nth: 2, absent: true } }],
    lateElement('side', { role: 'button' }),
  ],
  'an alert': [search, late(({ screen }) => screen.window('alert', { isAlert: true }))],
  'a hang': [search, late(({ screen }) => Object.assign(screen, { isHung: true }))],
};

const mishaps = {
  drop: () => new Promise(() => {}),
  delay: (answer, milliseconds) => sleep(milliseconds).then(answer),
  stale: (answer, milliseconds) => answer().then((value) => sleep(milliseconds).then(() => value)),
  refuse: () => Promise.reject(new Unanswered('It is busy.')),
  error: () => Promise.reject(new Error('it broke')),
};

const methods = [
  'list',
  'focused',
  'takeFocus',
  'ping',
  'capture',
  'rootOf',
  'childrenOf',
  'read',
  'pointAt',
  'press',
  'click',
  'type',
];
const rule = fc.record({
  mishap: fc.constantFrom('refuse', 'refuse', ...Object.keys(mishaps)),
  method: fc.option(fc.constantFrom('rootOf', 'childrenOf', 'read', ...methods), { freq: 3 }),
  window: fc.option(fc.constantFrom('side', 'side', 'main', 'panel', 'alert'), { freq: 3 }),
  fromCycle: fc.constantFrom(cycles, cycles, cycles - 1, 1),
  skipped: fc.nat(3),
  times: fc.constantFrom(1, 2, 10, Infinity),
  milliseconds: fc.nat(30),
});

function passWith(box, [steps, plant], { isBroken, rules = [], timeout }) {
  const app = searchApp();
  if (isBroken) plant(app);
  let cycle = 1;
  const met = rules.map(() => 0);
  const through = ({ method, window }, answer) => {
    const applies = (one, index) => {
      const fits = cycle >= one.fromCycle && (one.method ?? method) === method && (one.window ?? window) === window;
      const nth = fits ? ++met[index] - one.skipped : 0;
      // What would end the pass is kept for the last cycle, where the defect is.
      const ends = one.times === Infinity || ['drop', 'error'].includes(one.mishap);
      return nth > 0 && nth <= one.times && app.openings > 0 && method !== 'keepOnly' && (cycle >= cycles || !ends);
    };
    const [first] = rules.filter(applies);
    return first ? mishaps[first.mishap](answer, first.milliseconds) : answer();
  };
  // Only the cycle that is to fail has a short time-out, so that late answers do not end an earlier one.
  const afterCycle = (done, loaded) => {
    cycle = done + 1;
    if (cycle === cycles) for (const step of loaded) step.timeout = timeout;
  };
  const scenario = { windows: searchWindows, cycles, steps: steps.map((step) => ({ ...step, timeout: '30s' })) };
  return passOn(box, app.screen, scenario, { through, afterCycle });
}

test.serial('with true answers, the sound app passes and each broken one does not', async (t) => {
  const box = sandbox(t);
  await Promise.all(
    Object.entries(defects).map(async ([name, defect]) => {
      const [sound, broken] = await Promise.all(
        [false, true].map((isBroken) => passWith(box, defect, { isBroken, timeout: isBroken ? 1000 : 30_000 })),
      );
      t.is(sound.status, 'passed', `${name}: ${sound.problem?.reason}`);
      t.deepEqual(sound.warnings, [], name);
      t.not(broken.status, 'passed', name);
      t.is(broken.problem.place?.cycle ?? cycles, cycles, name);
    }),
  );
});

test.serial('answers that are dropped, late, refused or broken never let a broken app pass', async (t) => {
  const box = sandbox(t);
  const trial = fc.record({
    name: fc.constantFrom(...Object.keys(defects)),
    rules: fc.array(rule, { minLength: 1, maxLength: 3 }),
  });
  const silentWindows = Object.keys(defects).flatMap((name) =>
    ['side', 'alert'].map((window) => [
      { name, rules: [{ mishap: 'refuse', window, fromCycle: cycles, skipped: 0, times: Infinity }] },
    ]),
  );
  const outcomes = await Promise.all(
    fc.sample(trial, { numRuns: 300, seed: 12, examples: silentWindows.flat() }).map(async ({ name, rules }) => {
      const { status, problem } = await passWith(box, defects[name], { isBroken: true, rules, timeout: 400 });
      t.not(status, 'passed', JSON.stringify({ name, rules }));
      return problem;
    }),
  );
  const reachedDefect = outcomes.filter((problem) => (problem?.place?.cycle ?? cycles) === cycles);
  t.true(reachedDefect.length > outcomes.length / 3, 'Too few trials came as far as their defect.');
});

test.serial('a sound app passes although some answers are late or refused', async (t) => {
  const box = sandbox(t);
  const passing = rule.map((one) => ({
    ...one,
    mishap: ['delay', 'stale', 'refuse'][one.milliseconds % 3],
    method: ['rootOf', 'childrenOf', 'read', 'ping', 'takeFocus'][one.milliseconds % 5],
    times: Math.min(one.times, 10),
  }));
  const trial = fc.record({
    name: fc.constantFrom(...Object.keys(defects)),
    rules: fc.array(passing, { minLength: 1, maxLength: 2 }),
  });
  await Promise.all(
    fc.sample(trial, { numRuns: 40, seed: 12 }).map(async ({ name, rules }) => {
      const { status, problem } = await passWith(box, defects[name], { rules, timeout: 30_000 });
      t.is(status, 'passed', JSON.stringify({ name, rules, problem }));
    }),
  );
});
