import { readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseChord } from '../dist/rig/model/keys.js';
import { withLaunch } from './launch.js';
import { inProject, inScratch, interleave, median, searchCyclesOf } from './measure.js';

const control = inProject('examples/control/build/control');
const [warmup, cycles] = [10, 100];

/** The keys of each step of the demo's search cycle. */
const stepsOf = (cycle) =>
  [['Ctrl+F'], [...`audit ${cycle}`].map((key) => (key === ' ' ? 'Space' : key)), ['Escape']].map((keys) =>
    keys.map(parseChord),
  );

/** Sends each batch of keys without a look at the app, and waits only for its report that it has handled them. */
const blindCycles = (batchesOf) =>
  inScratch((folder) => {
    const marks = join(folder, 'marks');
    writeFileSync(marks, '');
    const request = { args: ['--report-keys'], env: { APPRIG_MARKS: marks } };
    return withLaunch(control, request, async ({ driver }, deadline) => {
      await deadline.poll({ unmet: 'The app showed no window' }, () => driver.takeFocus());
      const watcher = watch(marks);
      const reportOf = (key) =>
        new Promise((resolve) => {
          const look = () => {
            const lines = readFileSync(marks, 'utf8').match(/^{"name":"key".*}$/gm) ?? [];
            if (lines.length < key) watcher.once('change', look);
            else resolve(JSON.parse(lines[key - 1]).at);
          };
          watcher.once('change', look);
        });
      const samples = [];
      try {
        for (let cycle = 1; cycle <= warmup + cycles; cycle += 1) {
          let [start, end, sent] = [undefined, 0, 0];
          for (const keys of batchesOf(cycle)) {
            sent += keys.length;
            const report = reportOf(sent);
            const postedAt = await driver.press(...keys);
            start ??= postedAt;
            end = await deadline.race(report);
          }
          samples.push(end - start);
          writeFileSync(marks, '');
        }
      } finally {
        watcher.close();
      }
      return samples.slice(warmup);
    });
  });

export async function againstFloor() {
  const runs = await interleave(8, {
    verified: () => searchCyclesOf('control/plan.yaml'),
    'all at once': () => blindCycles((cycle) => [stepsOf(cycle).flat()]),
    'step by step': () => blindCycles(stepsOf),
  });
  const verified = median(runs.verified.flat());
  return ['all at once', 'step by step'].map((how) => {
    const floor = median(runs[how].flat());
    return {
      what: `a verified cycle against its keys sent blind, ${how}`,
      figure: `${(verified / floor).toFixed(2)} (${verified.toFixed(2)} ms against ${floor.toFixed(2)})`,
      target: 'at most 1.25',
      met: verified / floor <= 1.25,
    };
  });
}
