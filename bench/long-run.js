import { execaNode } from 'execa';
import { cli, inProject, inScratch } from './measure.js';

const cycles = 10_000;

// Loaded into the rig, to report what it holds after a collection.
const probe = `data:text/javascript,setInterval(() => {
  gc();
  const { heapUsed, external } = process.memoryUsage();
  console.error('held', heapUsed + external);
}, 2000).unref()`;

export async function* longRun() {
  const flags = ['--scenario', 'search', '--pass', 'timing', '--cycles', String(cycles)];
  const { failed, stderr } = await inScratch((out) =>
    execaNode(cli, ['run', inProject('examples/control/plan.yaml'), ...flags, '--out', out], {
      nodeOptions: ['--expose-gc', '--import', probe],
      reject: false,
    }),
  );
  const held = [...stderr.matchAll(/^held (\d+)/gm)].map(([, bytes]) => bytes / 2 ** 20);
  const [early, late] = [held[1], held.at(-2)];
  yield {
    what: `the rig's own memory over ${cycles} cycles`,
    figure: `${early.toFixed(1)} MiB to ${late.toFixed(1)} MiB, with ${stderr.match(/ s in$/gm).length} heartbeats`,
    target: 'within 10%',
    met: !failed && late <= 1.1 * early,
  };
}
