// The footprint's verdict on a real garbage collector.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { palettePlan } from '../test/support/chromium.js';
import { inScratch, median, resultOf } from './measure.js';

const runs = 10;

async function memoryPasses(query) {
  const all = [];
  for (let run = 0; run < runs; run += 1) {
    const { status, scenarios, metrics } = await inScratch((folder) => {
      writeFileSync(join(folder, 'plan.json'), palettePlan(query, { cycles: 150, memory: true }));
      return resultOf(join(folder, 'plan.json'), '--pass', 'memory');
    });
    const check = scenarios[0].checks.find(({ name }) => name === 'footprint growth');
    const { perCycle } = metrics.growth.find(({ name }) => name === 'totalFootprintBytes') ?? {};
    all.push({ status, check, perCycle });
  }
  const count = (test) => all.filter(test).length;
  const namesRenderer = ({ check }) => /a cycle: \S+ \(renderer\)/.test(check?.reason);
  return {
    passed: count(({ status }) => status === 'passed'),
    caught: count((one) => one.check?.status === 'failed' && namesRenderer(one)),
    warned: count(({ check }) => check?.warning),
    rate: `a median of ${Math.round(median(all.map(({ perCycle = 0 }) => perCycle)) / 1024)} KiB a cycle`,
  };
}

export async function* browserMemory() {
  const clean = await memoryPasses('garbage=1024');
  yield {
    what: 'a page that makes 1 MiB of garbage a cycle',
    figure: `${clean.passed} of ${runs} pass, ${clean.warned} with a warning, at ${clean.rate}`,
    target: 'all',
    met: clean.passed === runs,
  };
  for (const [kibibytes, needed] of [
    [1024, 10],
    [600, 9],
    [400, 9],
    [100, 9],
  ]) {
    const { caught, warned, rate } = await memoryPasses(`keep=${kibibytes}`);
    yield {
      what: `a page that keeps ${kibibytes} KiB a cycle`,
      figure: `${caught} of ${runs} fail and name the renderer, and ${warned} warn, at ${rate}`,
      target: `${needed} fail`,
      met: caught >= needed,
    };
  }
}
