import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, inProject, inScratch, interleave, median, timingsOf } from './measure.js';

const timed =
  (...args) =>
  () => {
    const start = performance.now();
    // NODE_EXTRA_CA_CERTS and its like would slow the bare start too, and flatter the ratio.
    execFileSync(process.execPath, args, { env: {} });
    return performance.now() - start;
  };

/** A whole run that only launches the app, less the app's own start. */
const aroundLaunch = () =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.json');
    const app = { path: inProject('examples/control/build/control') };
    writeFileSync(plan, JSON.stringify({ app, scenarios: { launch: { steps: [{ expect: { windows: 1 } }] } } }));
    const start = performance.now();
    const timings = await timingsOf(plan);
    return performance.now() - start - timings.find(({ name }) => name === 'launch').p50;
  });

export async function* startUp() {
  const runs = await interleave(31, {
    node: timed('--eval', ''),
    '--help': timed(cli, '--help'),
    check: timed(cli, 'check', inProject('examples/control/plan.yaml')),
  });
  const bare = median(runs.node);
  for (const [name, limit] of Object.entries({ '--help': 3, check: 6 })) {
    const time = median(runs[name]);
    yield {
      what: `${name} against a bare start of node`,
      figure: `${(time / bare).toFixed(2)} (${time.toFixed(0)} ms against ${bare.toFixed(0)})`,
      target: `at most ${limit}`,
      met: time / bare <= limit,
    };
  }
  const own = median((await interleave(11, { own: aroundLaunch })).own);
  yield {
    what: "the rig's own time around a launch",
    figure: `${own.toFixed(0)} ms, or ${(own / bare).toFixed(0)} bare starts of node`,
    target: 'under 1 s',
    met: own < 1000,
  };
}
