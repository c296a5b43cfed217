import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { planFor } from '../test/support/control.js';
import { cli, inProject, inScratch, interleave, median } from './measure.js';

const rounds = 5;

/** The first cycle is the one that walks the tree. */
const firstCycleBeside = (count) =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.yaml');
    writeFileSync(plan, planFor({ args: [`--rows=${count}`] }));
    const rig = execaNode(cli, ['run', plan, '--json', '--out', join(folder, 'out')], {
      nodeOptions: ['--require', inProject('bench/peak-memory.cjs')],
      env: { PEAK_FOLDER: folder },
      reject: false,
    });
    const { stdout, stderr } = await rig;
    const { status, metrics } = JSON.parse(stdout);
    if (status !== 'passed') throw new Error(stderr);
    const [cycle] = metrics.timings.find(({ name }) => name === 'cycle').samples;
    return { cycle, peak: Number(readFileSync(join(folder, String(rig.pid)), 'utf8')) };
  });

export async function* rows() {
  const runs = await interleave(rounds, { few: () => firstCycleBeside(100), many: () => firstCycleBeside(10_000) });
  const [few, many] = [runs.few, runs.many].map((some) => median(some.map(({ cycle }) => cycle)));
  yield {
    what: 'first cycle beside 10,000 rows',
    figure: `${many.toFixed(0)} ms, ${(many / few).toFixed(2)} times the ${few.toFixed(0)} ms beside 100`,
    target: 'at most 3 times',
    met: many <= 3 * few,
  };
  const megabytes = Math.max(...runs.many.map(({ peak }) => peak)) / 1e6;
  yield {
    what: "the rig's peak memory beside 10,000 rows",
    figure: `${megabytes.toFixed(0)} MB`,
    target: 'under 200 MB',
    met: megabytes < 200,
  };
}
