import test from 'ava';
import { describePass } from '../../../dist/reports/progress.js';
import { measuresOf } from '../../../dist/rig/plan/measures.js';
import { selectWork } from '../../../dist/rig/plan/select.js';
import { sandbox } from '../../support/sandbox.js';
import { parse, withScenario } from './_plans.js';

const timed = 'steps: [{ press: Mod+K, opens: panel, measure: open }]';
const command = 'steps: [{ run: [make] }]';
const chosen = (selection, ...lines) => selectWork(parse(withScenario(...lines)), 'linux', selection).scenarios[0];

test('a scenario has one launch in a fresh home, unless it says otherwise', (t) => {
  t.like(chosen({}, timed), { hasApp: true, launches: 1, home: 'fresh', warmup: 0, cycles: 1 });
  t.like(chosen({}, timed, 'launches: 3', 'home: kept'), { launches: 3, home: 'kept', cycles: 1 });
});

test('without steps there is an app and no cycle', (t) => {
  const scenario = chosen({}, 'launches: 20', 'budgets: { launch.frame: { p95: 800ms } }');
  t.like(scenario, { hasApp: true, cycles: 0, budgets: { length: 1 } });
  t.deepEqual([...measuresOf(scenario).keys()], ['launch', 'launch.frame']);
});

test('the samples of all launches count towards a percentile', (t) => {
  t.is(chosen({}, timed, 'launches: 4', 'cycles: 5', 'budgets: { open: { p95: 1s } }').budgets.length, 1);
});

test('--cycles leaves the launches alone, and --calibrate takes at most three', (t) => {
  t.like(chosen({ cycles: 7 }, 'launches: 20'), { launches: 20, cycles: 0 });
  t.like(chosen({ cycles: 7 }, timed, 'launches: 20'), { launches: 20, cycles: 7 });
  t.like(chosen({ calibrate: true }, 'launches: 20', 'budgets: { launch: { p95: 1s } }'), { launches: 3, cycles: 0 });
  t.like(chosen({ calibrate: true }, timed), { launches: 1, cycles: 3 });
});

// The scenario, the line to blame, and what the message must say.
const mistakes = [
  [['launches: 0'], 7, /0 is too small: the least is 1/],
  [['launches: 2.5'], 7, /not a whole number/],
  [['launches: true'], 7, /not a whole number/],
  [['launches: 1001'], 7, /over the limit of 1,000/],
  [['launches: 2', 'home: keep'], 8, /Unknown home "keep".*"kept"/],
  [['home: kept'], 6, /"steps" is missing.*"launches: 20"/],
  [['launches: 2', 'steps: []'], 8, /"steps" is empty/],
  [['launches: 2', 'cycles: 5'], 8, /"cycles" counts rounds of "steps"/],
  [['launches: 2', 'warmup: 1'], 8, /"warmup" counts rounds of "steps"/],
  [['launches: 2', 'memory: true'], 8, /"memory" applies to the cycles.*no "steps"/],
  [['launches: 2', 'profilers: [cpu]'], 8, /"profilers" applies to the cycles/],
  [['launches: 2', 'load: [yes]'], 8, /"load" applies to the cycles/],
  [['launches: 2', 'budgets: { cycle: { max: 1s } }'], 8, /Unknown measure "cycle"/],
  [[command, 'launches: 2'], 8, /"launches" needs an app.*"launch: true"/],
  [[command, 'home: kept'], 8, /"home" needs an app/],
  [['launches: 19', 'budgets: { launch.frame: { p95: 1s } }'], 8, /needs 20 samples.*gets 19.*"launches: 20"/],
  [['launches: 20', 'home: kept', 'budgets: { launch: { p99: 1s } }'], 9, /gets 20.*"launches: 100"/],
  [[timed, 'launches: 1000', 'cycles: 101'], 6, /over 100,000 cycles in all its launches/],
];

for (const [lines, line, message] of mistakes) {
  test(`refused: ${lines.join(', ')}`, (t) => {
    const { problems } = t.throws(() => parse(withScenario(...lines)));
    t.deepEqual(
      problems.map((problem) => problem.line),
      [line],
    );
    t.regex(problems[0].message, message);
  });
}

test('launches need a path to the app', (t) => {
  t.throws(() => parse('scenarios: { start: { launches: 2 } }'), { message: /"app.path" is missing/ });
});

test('check gives the number of launches', async (t) => {
  const box = sandbox(t);
  const { stdout } = await box.command(['check', box.write('plan.yaml', withScenario('launches: 20')), '--json']).done;
  t.like(JSON.parse(stdout).scenarios[0], { launches: 20, cycles: 0 });
});

test('progress counts launches', (t) => {
  const [none, launches] = [
    { requested: 0, completed: 0 },
    { requested: 20, completed: 3 },
  ];
  t.is(
    describePass('start', { name: 'timing', launches, warmup: none, cycles: none }),
    'start (timing): 3 of 20 launches',
  );
});
