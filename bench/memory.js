import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject, inScratch, median, repeat, resultOf } from './measure.js';

const planted = 256;

const memoryPass = (args) =>
  inScratch((folder) => {
    const plan = join(folder, 'plan.yaml');
    const demo = readFileSync(inProject('examples/control/plan.yaml'), 'utf8');
    writeFileSync(plan, demo.replace('args: []', `args: [${args}]`));
    const app = inProject('examples/control/build/control');
    return resultOf(plan, '--app', app, '--scenario', 'search', '--pass', 'memory');
  });
const heapIn = (growth) => growth.find(({ name }) => name === 'heapBytes');

const leaks = {
  'the app': ['--leak-heap', ({ growth }) => growth],
  'a helper': ['--helper-leak', ({ processes }) => processes[1].growth],
};

export async function cleanApp(runs) {
  const clean = await repeat(runs, 1, () => memoryPass([]));
  const passes = clean.filter(({ status }) => status === 'passed').length;
  const slope = median(clean.map(({ metrics }) => heapIn(metrics.growth).perCycle));
  return {
    what: 'memory pass on the clean control app',
    figure: `${passes} of ${runs} pass, at a median of ${slope} B a cycle`,
    target: 'all',
    met: passes === runs,
  };
}

export async function plantedLeak(where, runs) {
  const [flag, series] = leaks[where];
  const results = await repeat(runs, 1, () => memoryPass([`${flag}=${planted}`]));
  const slopes = results.map(({ metrics }) => heapIn(series(metrics)).perCycle);
  return {
    what: `${planted} B lost in each cycle by ${where}`,
    figure: `measured as ${slopes.map(Math.round).join(', ')}`,
    target: 'within 15%',
    met: slopes.every((measured) => Math.abs(measured / planted - 1) <= 0.15),
  };
}

export async function* memory() {
  yield cleanApp(20);
  for (const where of Object.keys(leaks)) yield plantedLeak(where, 5);
}
