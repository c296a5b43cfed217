// Meld makes a new tab in each cycle, so its elements are never where the cache last saw them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inScratch, median, repeat, resultOf } from './measure.js';

const tab = { role: 'text', name: 'New comparison' };
const plan = {
  app: { path: 'meld', args: ['${home}/left.txt', '${home}/right.txt'], home: 'home' },
  scenarios: {
    tabs: {
      warmup: 3,
      cycles: 10,
      steps: [
        { press: 'Mod+N', shows: { ...tab, nth: 1 }, measure: 'open' },
        { press: 'Mod+W', hides: tab, measure: 'close' },
      ],
      profilers: ['cpu'],
    },
  },
};

const cyclesOfMeld = () =>
  inScratch(async (folder) => {
    mkdirSync(join(folder, 'home'));
    for (const side of ['left', 'right']) writeFileSync(join(folder, 'home', `${side}.txt`), `one\n${side}\n`);
    writeFileSync(join(folder, 'plan.json'), JSON.stringify(plan));
    const { status, stderr, scenarios } = await resultOf(join(folder, 'plan.json'));
    if (status !== 'passed') throw new Error(stderr);
    return scenarios[0].passes.map(({ measuredMs, cycles }) => measuredMs / cycles.completed);
  });

export async function profiledPace() {
  const runs = await repeat(3, 1, cyclesOfMeld);
  const [timed, profiled] = [0, 1].map((pass) => median(runs.map((run) => run[pass])));
  const figure = `${(profiled / timed).toFixed(2)} (${profiled.toFixed(0)} ms against ${timed.toFixed(0)})`;
  return [
    { what: 'a profiled cycle of Meld against a timed one', figure, target: 'at most 2', met: profiled <= 2 * timed },
  ];
}
