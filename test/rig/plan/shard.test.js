import test from 'ava';
import { workOfShard } from '../../../dist/rig/plan/shard.js';

const names = Array.from({ length: 100 }, (_, index) => `scenario ${index}`);
const shardsOf = (all) =>
  [1, 2, 3, 4, 5].map((index) => {
    const work = { scenarios: all.map((name) => ({ name })), leftOut: [] };
    return workOfShard(work, { index, total: 5 }).scenarios.map(({ name }) => name);
  });

test('every scenario is in one shard, and a large plan is spread over all', (t) => {
  const shards = shardsOf(names);
  t.deepEqual(shards.flat().sort(), names.toSorted());
  for (const { length } of shards) t.true(length >= 10 && length <= 30, String(length));
});

test('a scenario stays in its shard when others come, go or move', (t) => {
  const kept = names.slice(30);
  const common = (shards) => shards.map((shard) => shard.filter((name) => kept.includes(name)).sort());
  t.deepEqual(common(shardsOf(['new', ...kept.toReversed()])), common(shardsOf(names)));
});
