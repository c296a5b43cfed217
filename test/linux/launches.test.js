import { readFileSync, writeFileSync } from 'node:fs';
import test from 'ava';
import { cycles, leftovers, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';
import { startOnly, wrapped } from './builds.js';

const timingOf = ({ timings }, wanted) => timings.find(({ name }) => name === wanted);
const sizesOf = (metrics, name) => ['warmup', 'samples'].map((key) => timingOf(metrics, name)[key].length);

/** A build that notes how many starts its home has seen. `then` may act on `$n`, the number of starts in any home. */
const counting = (box, then = '') =>
  wrapped(
    box,
    'app',
    '$flags',
    `echo >> starts; wc -l < starts >> ${box.path('seen')}; n=$(wc -l < ${box.path('seen')}); ${then}`,
  );
const startsSeen = (box) => readFileSync(box.path('seen'), 'utf8').trim().split('\n').map(Number);

test.serial('each launch has a fresh home and gives a sample, and the stored run is held to them', async (t) => {
  const box = sandbox(t);
  const plan = startOnly(
    counting(box, 'flags=--slow-start=300'),
    'launches: 3, budgets: { launch.frame: { max: 1min } }',
  );
  const { code, text, metrics, result, out } = await box.run(plan);
  t.is(code, 0, text);
  t.deepEqual(startsSeen(box), [1, 1, 1]);
  t.deepEqual(
    metrics.timings.map(({ name, samples }) => [name, samples.length]),
    [
      ['launch', 3],
      ['launch.frame', 3],
    ],
  );
  t.true(timingOf(metrics, 'launch.frame').samples.every((time) => time >= 300));
  t.like(result.scenarios[0].passes, { length: 1, 0: { launches: { requested: 3, completed: 3 } } });
  t.regex(text, /start {2}3 of 3 launches, \d/);
  t.deepEqual(leftovers(box), []);

  t.is((await box.command(['report', out]).done).code, 0);
  Object.assign(result.scenarios[0].passes[0].launches, { requested: 4, completed: 4 });
  writeFileSync(`${out}/scenarios.json`, JSON.stringify(result));
  t.regex((await box.command(['report', out]).done).stderr, /launch count of start \(timing\) is 4, against 3 samples/);
});

test.serial('a kept home is seeded once, its first launch is not counted, and the cycles are pooled', async (t) => {
  const box = sandbox(t);
  box.write('seed/starts', '\n'.repeat(10));
  const scenario = ['launches: 2', 'home: kept', 'warmup: 1'];
  const plan = planFor({ path: counting(box), app: ['home: seed'], scenario, count: 2, steps: cycles.panel });
  const { code, text, metrics, result, checks, out } = await box.run(plan);
  t.is(code, 0, text);
  t.deepEqual(startsSeen(box), [11, 12, 13]);
  t.deepEqual(
    ['launch', 'open', 'open.frame', 'cycle'].map((name) => sizesOf(metrics, name)),
    [
      [1, 2],
      [5, 4],
      [5, 4],
      [5, 4],
    ],
  );
  t.like(result.scenarios[0].passes[0], {
    ...{ home: 'kept', launches: { requested: 2, completed: 2 } },
    ...{ warmup: { requested: 5, completed: 5 }, cycles: { requested: 4, completed: 4 } },
  });
  t.is(checks.filter(({ name }) => name === 'steps').length, 1);
  t.is((await box.command(['report', out]).done).code, 0);
  t.deepEqual(leftovers(box), []);
});

test.serial('a launch that fails ends the pass and is named, and no budget is judged on the rest', async (t) => {
  const box = sandbox(t);
  const settings = 'launches: 4, home: kept, budgets: { launch: { max: 1min } }';
  const { code, text, problem, metrics, result, out } = await box.run(
    startOnly(counting(box, '[ $n = 3 ] && exit 3'), settings),
  );
  t.deepEqual([code, problem.launch, startsSeen(box).length], [1, 3, 3]);
  t.regex(text, /start, launch 3\n\s+The app exited with status 3/);
  t.like(timingOf(metrics, 'launch'), { complete: false, samples: { length: 1 } });
  t.deepEqual(
    result.leftOut.map(({ what }) => what),
    ['launch max budget'],
  );
  t.notRegex((await box.command(['report', out]).done).stderr, /cannot be trusted|does not belong/);
  t.deepEqual(leftovers(box), []);
});

test.serial('a crash on quitting fails once, although the last launch is healthy', async (t) => {
  const box = sandbox(t);
  const { code, checks } = await box.run(
    startOnly(counting(box, '[ $n -lt 3 ] && flags=--crash-on-quit'), 'launches: 3'),
  );
  t.is(code, 1);
  t.deepEqual(
    checks.filter(({ status }) => status !== 'passed').map(({ name, launch }) => [name, launch]),
    [['exit', 1]],
  );
});

test.serial('in a comparison, each counted launch of a kept home is a second start', async (t) => {
  const box = sandbox(t);
  const app = counting(box);
  const { comparison, stdout } = await box.compare(startOnly(app, 'launches: 20, home: kept'), app, app, [
    '--max-pairs',
    '1',
  ]);
  t.deepEqual(startsSeen(box), [1, 2, 1, 2]);
  t.deepEqual(
    comparison.launches.map(({ warmup, samples }) => [warmup.launch.length, samples.launch.length]),
    [
      [1, 1],
      [1, 1],
    ],
  );
  t.regex(stdout, /launch\.frame .*\n +launch /);
  t.deepEqual(leftovers(box), []);
});
