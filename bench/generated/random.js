import { createHash } from 'node:crypto';
import { randomLcg } from 'd3-random';

/** Each topic has its own stream, so that a new fault or habit leaves a seed's other choices as they were. */
export function randomFor(seed, topic) {
  const next = randomLcg(createHash('sha256').update(`${seed} ${topic}`).digest().readUInt32BE() / 2 ** 32);
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return {
    next,
    between,
    pick: (list) => list[between(0, list.length - 1)],
    chance: (share) => next() < share,
  };
}
