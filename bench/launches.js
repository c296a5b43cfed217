import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { controlWith, inScratch, interleave, median, outcomeOf, timingsOf } from './measure.js';

const delay = 100;

/** Gives `work` a plan that only launches, and the control app with and without the delay. */
const withBuilds = (launches, work) =>
  inScratch((folder) => {
    const plan = join(folder, 'plan.yaml');
    writeFileSync(plan, `app: { path: clean }\nscenarios: { start: { launches: ${launches} } }\n`);
    return work(
      plan,
      controlWith(folder, 'clean', '--slow-start=0'),
      controlWith(folder, 'slow', `--slow-start=${delay}`),
    );
  });

export async function plantedStart({ rounds = 20, launches = 1 } = {}) {
  const runs = await withBuilds(launches, (plan, clean, slow) =>
    interleave(rounds, { clean: () => timingsOf(plan, '--app', clean), slow: () => timingsOf(plan, '--app', slow) }),
  );
  const samples = [runs.clean, runs.slow].map((all) =>
    all.flatMap((timings) => timings.find(({ name }) => name === 'launch.frame').samples),
  );
  const [clean, slow] = samples.map(median);
  return [
    {
      what: `${delay} ms planted before the first window`,
      figure: `the p50 of launch.frame moves ${(slow - clean).toFixed(1)} ms (${clean?.toFixed(1)} to ${slow?.toFixed(1)}), over ${samples[1].length} launches`,
      target: `${delay} ± 10 ms`,
      met: Math.abs(slow - clean - delay) <= 10 && samples.every(({ length }) => length === rounds * launches),
    },
  ];
}

export const launchComparisons = ({ runs = 10 } = {}) =>
  withBuilds(20, async (plan, clean, slow) => {
    const all = [];
    for (let run = 0; run < runs; run += 1)
      all.push(await outcomeOf('compare', plan, '--before', clean, '--after', slow));
    const caught = all.filter(
      ({ status, metrics }) =>
        status === 'failed' && metrics.some(({ name, verdict }) => name === 'launch.frame' && verdict === 'regressed'),
    ).length;
    return [
      {
        what: `a start that is ${delay} ms slower`,
        figure: `launch.frame regressed in ${caught} of ${runs}, in a median of ${median(all.map(({ pairs }) => pairs))} pairs`,
        target: 'at least 9 of 10',
        met: caught >= 0.9 * runs,
      },
    ];
  });
