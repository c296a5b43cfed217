import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject, inScratch, interleave, median, resultOf } from './measure.js';

const steps = [{ press: 'Mod+F', shows: { role: 'textfield', name: 'Search' } }, { idle: '3s' }];

export const waitingScenarios = () =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.json');
    const scenarios = Object.fromEntries([...'abcd'].map((name) => [name, { steps }]));
    writeFileSync(plan, JSON.stringify({ app: { path: inProject('examples/control/build/control') }, scenarios }));
    const secondsWith = (jobs) => async () => {
      const start = performance.now();
      const { status, stderr } = await resultOf(plan, '--jobs', jobs);
      if (status !== 'passed') throw new Error(stderr);
      return (performance.now() - start) / 1000;
    };
    const runs = await interleave(3, { one: secondsWith('1'), four: secondsWith('4') });
    const one = median(runs.one);
    const four = median(runs.four);
    return [
      {
        what: 'four waiting scenarios with --jobs 4',
        figure: `${(four / one).toFixed(2)} of the time of --jobs 1 (${four.toFixed(1)} against ${one.toFixed(1)} s)`,
        target: 'under 1/2',
        met: four < one / 2,
      },
    ];
  });
