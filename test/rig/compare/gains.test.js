import test from 'ava';
import { gainsIn } from '../../../dist/reports/comparison-words.js';
import { cpuGains, largestRegression } from '../../../dist/rig/compare/cpu-change.js';
import { parseFolded } from '../../../dist/rig/model/stacks.js';

const launches = (stacksOf) => [0, 1, 2, 3, 4].map((launch) => parseFolded(stacksOf(launch)));
const before = launches((launch) => `main;draw ${400 + launch}\nmain;old one 500\nmain;noisy ${100 + 200 * launch}\n`);
const after = launches(
  (launch) => `main;draw ${500 + launch}\nmain;draw;hot 900\nmain;old one 100\nmain;noisy ${400 + 200 * launch}\n`,
);

test('the functions that gained in every launch come first, and those within the noise are left out', (t) => {
  t.deepEqual(cpuGains({ before, after }, 10), {
    total: { before: 140, after: 230 },
    functions: [
      { name: 'hot', before: 0, after: 90 },
      { name: 'draw', before: 40, after: 50 },
    ],
  });
});

test('no function is named from few launches, or for a small part of a regression', (t) => {
  t.deepEqual(cpuGains({ before: before.slice(2), after: after.slice(2) }, 10).functions, []);
  t.deepEqual(cpuGains({ before, after }, 10, 1000).functions, []);
});

test('a regression counts as often as a cycle has it', (t) => {
  const metric = (name, change) => ({ scenario: 's', name, change, verdict: 'regressed', unit: 'ms' });
  const samples = { cycle: [1, 1], open: [1, 1], key: [1, 1, 1, 1, 1, 1], launch: [1] };
  const launch = { scenario: 's', complete: true, values: { open: 1, key: 1, launch: 1 }, samples };
  t.deepEqual(largestRegression([metric('launch', 90), metric('open', 10), metric('key', 4)], [launch]), {
    name: 'key',
    msPerCycle: 12,
  });
});

test('the report says how much CPU time explains, and that the app was waiting when it explains little', (t) => {
  const linesFor = (afterMs, functions) =>
    gainsIn(
      's',
      [],
      [
        {
          scenario: 's',
          weightUnit: 'ns',
          functions,
          total: { before: 5e6, after: afterMs * 1e6 },
          regression: { name: 'open', msPerCycle: 10 },
        },
      ],
    ).join(' ');
  t.regex(
    linesFor(5.2, []),
    /explains 2% of the 10 ms a cycle .* The app was waiting.* No function took clearly more time/,
  );
  t.regex(
    linesFor(14, [{ name: 'hot', before: 0, after: 9e6 }]),
    /explains 90% .* regressed\. Gained most CPU, a cycle: hot \(new, 9 ms\)/,
  );
});
