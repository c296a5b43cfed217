import { createHash } from 'node:crypto';
import { quote } from '../base/words.js';
import { mostShards, type Shard } from '../model/scenarios-file.js';
import { readWholeNumber } from '../schema/values.js';
import type { Work } from './select.js';

export function readShard(typed: string): Shard {
  const [, first, second] = /^(\d+)\/(\d+)$/.exec(typed) ?? [];
  if (!first || !second) throw new Error(`${quote(typed)} is not a shard. Write the second of five as 2/5.`);
  const total = readWholeNumber(second, 1, mostShards);
  const index = Number(first);
  if (index < 1 || index > total)
    throw new Error(`There is no shard ${typed}. They go from 1/${total} to ${total}/${total}.`);
  return { index, total };
}

/** A scenario's name alone decides its shard, so that no change to the plan's other scenarios moves it. */
export function workOfShard({ scenarios, leftOut }: Work, shard: Shard): Work {
  const indexOf = (name: string): number =>
    (createHash('sha256').update(name).digest().readUInt32BE() % shard.total) + 1;
  const others = scenarios.map(({ name }) => name).filter((name) => indexOf(name) !== shard.index);
  return {
    shard,
    scenarios: scenarios.filter(({ name }) => !others.includes(name)),
    leftOut: [
      ...leftOut.filter(({ scenario }) => !others.includes(scenario)),
      ...others.map((name) => ({
        scenario: name,
        what: 'scenario',
        reason: `in shard ${indexOf(name)}/${shard.total}`,
      })),
    ],
  };
}
