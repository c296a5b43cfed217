import test from 'ava';
import { sandbox } from '../support/sandbox.js';

const plan = `scenarios:\n${['open', 'save', 'close'].map((name) => `  ${name}: { steps: [{ run: ls }] }\n`).join('')}`;

test('shards pass, also empty ones, and their report passes only with all of them', async (t) => {
  const box = sandbox(t);
  const file = box.write('plan.yaml', plan);
  const shards = [];
  for (const index of [1, 2, 3, 4]) shards.push(await box.run(file, ['--shard', `${index}/4`]));
  t.deepEqual(
    shards.map(({ code }) => code),
    [0, 0, 0, 0],
  );
  const names = shards.flatMap(({ result }) => result.scenarios.map(({ name }) => name));
  t.deepEqual(names.sort(), ['close', 'open', 'save']);
  const empty = shards.find(({ result }) => result.scenarios.length === 0);
  t.regex(empty.stdout, /~ No scenario is in this shard, so nothing was checked/);

  const report = (some) => box.command(['report', ...some.map(({ out }) => out)]).done;
  t.is((await report(shards)).code, 0);
  t.is((await report([empty])).code, 2);
  for (const [index, lost] of shards.entries()) {
    const { code, stdout } = await report(shards.filter((one) => one !== lost));
    t.is(code, 2);
    t.regex(stdout, new RegExp(`Shard ${index + 1}/4 of .* is not among these runs`));
  }
});

for (const [flags, message] of [
  [['--jobs', '0'], /^--jobs: 0 is too small/],
  [['--jobs', 'many'], /^--jobs: "many" is not a whole number/],
  [['--shard', '2'], /^--shard: "2" is not a shard\. Write the second of five as 2\/5/],
  [['--shard', '0/3'], /^--shard: There is no shard 0\/3\. They go from 1\/3 to 3\/3/],
  [['--shard', '4/3'], /^--shard: There is no shard 4\/3/],
  [['--shard', '1/0'], /^--shard: 0 is too small/],
])
  test(`${flags.join(' ')} is refused`, async (t) => {
    const { code, stderr, result } = await sandbox(t).run(plan, flags);
    t.deepEqual([code, result], [2, undefined]);
    t.regex(stderr, message);
  });
