import test from 'ava';
import fc from 'fast-check';
import { summarise } from '../../../dist/rig/base/statistics.js';

for (const [length, p50, p95, p99, max] of [
  [0, null, null, null, null],
  [1, 1, null, null, 1],
  [4, 2, null, null, 4],
  [19, 10, null, null, 19],
  [20, 10, 19, null, 20],
  [21, 11, 20, null, 21],
  [99, 50, 95, null, 99],
  [100, 50, 95, 99, 100],
  [101, 51, 96, 100, 101],
]) {
  test(`nearest ranks of ${length} samples`, (t) => {
    const descending = Object.freeze(Array.from({ length }, (_, index) => length - index));
    t.deepEqual(summarise(descending), { p50, p95, p99, max });
  });
}

test('a percentile is the least sample that covers its share', (t) => {
  const samples = fc.array(
    fc.nat(1e6).map((micros) => micros / 1000),
    { minLength: 100, maxLength: 300 },
  );
  fc.assert(
    fc.property(samples, (all) => {
      for (const [name, percent] of Object.entries({ p50: 50, p95: 95, p99: 99, max: 100 })) {
        const covers = (value) => all.filter((other) => other <= value).length * 100 >= percent * all.length;
        t.is(summarise(all)[name], Math.min(...all.filter(covers)));
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
