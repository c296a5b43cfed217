import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inProject, inScratch, median, resultOf } from './measure.js';

const runs = 20;
const planted = 256;

const memoryPass = (plan) =>
  resultOf(plan, '--app', inProject('examples/control/build/control'), '--scenario', 'search', '--pass', 'memory');
const heapIn = (growth) => growth.find(({ name }) => name === 'heapBytes');

export async function* memory() {
  const plan = inProject('examples/control/plan.yaml');
  const clean = [];
  for (let run = 0; run < runs; run += 1) clean.push(await memoryPass(plan));
  const passes = clean.filter(({ status }) => status === 'passed').length;
  const slope = median(clean.map(({ metrics }) => heapIn(metrics.growth).perCycle));
  yield {
    what: 'memory pass on the clean control app',
    figure: `${passes} of ${runs} pass, at a median of ${slope} B a cycle`,
    target: 'all',
    met: passes === runs,
  };

  for (const [where, flag, series] of [
    ['the app', '--leak-heap', ({ growth }) => growth],
    ['a helper', '--helper-leak', ({ processes }) => processes[1].growth],
  ]) {
    const slopes = await inScratch(async (folder) => {
      const leaking = join(folder, 'leaking.yaml');
      writeFileSync(leaking, readFileSync(plan, 'utf8').replace('args: []', `args: [${flag}=${planted}]`));
      const all = [];
      for (let run = 0; run < 5; run += 1) all.push(heapIn(series((await memoryPass(leaking)).metrics)).perCycle);
      return all;
    });
    yield {
      what: `${planted} B lost in each cycle by ${where}`,
      figure: `measured as ${slopes.map(Math.round).join(', ')}`,
      target: 'within 15%',
      met: slopes.every((measured) => Math.abs(measured / planted - 1) <= 0.15),
    };
  }
}
