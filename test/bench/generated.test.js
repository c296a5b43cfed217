import test from 'ava';
import { faults } from '../../bench/generated/faults.js';
import { generate } from '../../bench/generated/generate.js';
import { score } from '../../bench/generated/score.js';
import { toolkits } from '../../bench/generated/toolkits.js';
import { fixedSeeds } from '../../bench/generated/verdicts.js';
import { parsePlan } from '../../dist/rig/plan/load.js';

const apps = Array.from({ length: 300 }, (_, seed) => generate(seed));
const faultsOf = (some) => new Set(some.flatMap(({ fault }) => fault?.name ?? []));

test('a seed gives the same app each time, and no other seed gives it', (t) => {
  for (const app of apps) t.deepEqual(generate(app.seed), app);
  t.is(new Set(apps.map(({ spec, plan }) => JSON.stringify([spec, plan]))).size, apps.length);
});

test('every plan is valid, and every fault is planted, but never where it is excepted', (t) => {
  for (const { seed, plan, toolkit, fault } of apps) {
    t.notThrows(() => parsePlan(JSON.stringify(plan), `${seed}.json`));
    t.is(faults[fault?.name]?.except?.[toolkit], undefined);
  }
  t.deepEqual([...faultsOf(apps)].sort(), Object.keys(faults).sort());
});

test('the fixed seeds cover every toolkit, most faults and healthy apps', (t) => {
  const fixed = fixedSeeds.map(generate);
  t.is(new Set(fixedSeeds).size, 20);
  t.is(new Set(fixed.map(({ toolkit }) => toolkit)).size, Object.keys(toolkits).length);
  t.true(faultsOf(fixed).size > Object.keys(faults).length / 2);
  t.true(fixed.some(({ fault }) => !fault));
});

const crash = { explains: ['crash'] };
const exception = { explains: [], says: 'no owner', mayWarn: true };
const slowness = { explains: [] };
const failed = (name, code) => ({ name, code, status: 'failed', reason: 'So it went.' });
const overBudget = failed('open.frame max budget');
const warned = { name: 'output', status: 'passed', warning: true, reason: 'It printed "no owner".' };

/** One cycle against a budget of 400 ms. The app's log has it drawn after `drawn`, and closed after 2 s. */
function outcomeOf({ fault, drawn = 20, frame = drawn + 5, more = {}, check }) {
  const app = {
    fault,
    traits: { warmup: 0, cycles: 1, budgets: [{ measure: 'open.frame', statistic: 'max', limit: 400 }] },
  };
  const events = Object.entries({ start: -500, ready: -100, open: 0, drawn, close: 2000, ...more });
  const log = events.filter(([, at]) => at !== Infinity).map(([event, at]) => ({ event, at }));
  const timings = [{ name: 'open.frame', complete: true, warmup: [], samples: [frame] }];
  const result = {
    status: check?.status ?? 'passed',
    scenarios: [{ checks: check ? [check] : [] }],
    metrics: { timings },
  };
  return score(app, log, result, 300).outcome;
}

for (const [outcome, title, run] of [
  ['right', 'a healthy app that passes', {}],
  ['right', 'a crash that fails', { fault: crash, more: { fault: 2010 }, check: failed('exit', 'crash') }],
  ['right', 'a pass before the fault came', { fault: crash }],
  ['right', 'a pass when the fault came long after the last step', { fault: crash, more: { fault: 2600 } }],
  ['right', 'a broken budget', { fault: slowness, drawn: 900, check: overBudget }],
  ['right', 'a budget that a busy host broke', { drawn: 380, frame: 420, check: overBudget }],
  ['right', 'a warning that names what may be no fault', { fault: exception, more: { fault: 2010 }, check: warned }],
  ['false pass', 'a crash that passes', { fault: crash, more: { fault: 2010 } }],
  ['false pass', 'an exception that is not named', { fault: exception, more: { fault: 2010 } }],
  [
    'false pass',
    'a warning for a sure fault',
    { fault: { ...exception, mayWarn: false }, more: { fault: 2010 }, check: warned },
  ],
  ['false pass', 'late content that passes', { fault: slowness, drawn: 900, frame: 3 }],
  ['false pass', 'content that the rig did not wait for', { fault: slowness, drawn: Infinity, frame: 3 }],
  ['false failure', 'a quick app that fails its budget', { check: overBudget }],
  ['false failure', 'a failure before the fault came', { fault: crash, check: failed('exit', 'crash') }],
  ['wrong reason', 'a crash taken for a hang', { fault: crash, more: { fault: 2010 }, check: failed('steps', 'hang') }],
  ['wrong number', 'a frame before the app drew it', { drawn: 150, frame: 3 }],
  ['wrong number', 'a frame long after the app drew it', { frame: 390 }],
  ['blocked', 'a run that was blocked', { check: { ...failed('steps'), status: 'blocked' } }],
  ['broken app', 'a bug of the generated app', { more: { bug: 2010 } }],
])
  test(`${title} is scored as ${outcome}`, (t) => t.is(outcomeOf(run), outcome));
