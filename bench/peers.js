// The mousepad cycle beside the same one in other tools.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLaunch } from './launch.js';
import { inProject, inScratch, interleave, median, resultOf } from './measure.js';

const cyclesOfScript = (program, script, ...args) =>
  inScratch((folder) => {
    const output = join(folder, 'samples.json');
    const request = { args: [inProject(script), ...args.map(String), output] };
    return withLaunch(program, request, async (launch, deadline, log) => {
      const hasEnded = async () => !(await launch.processes()).some(({ executable }) => /python|node/.test(executable));
      // Rarely, so that the waiting takes no time from the script.
      await deadline.poll({ unmet: `${script} did not finish` }, hasEnded, () => sleep(500));
      if (!existsSync(output)) throw new Error(`${script} failed:\n${readFileSync(log, 'utf8')}`);
      return JSON.parse(readFileSync(output, 'utf8'));
    });
  });

const runOfMousepad = (edit) =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.yaml');
    writeFileSync(plan, edit(readFileSync(inProject('examples/mousepad.yaml'), 'utf8')));
    const result = await resultOf(plan, '--scenario', 'search');
    if (result.status !== 'passed') throw new Error(result.stderr);
    return result;
  });

function row(what, rig, peer, limit) {
  const figure = `${(rig / peer).toFixed(3)} (${rig.toFixed(1)} ms against ${peer.toFixed(1)})`;
  return { what, figure, target: `at most ${limit.toPrecision(2)}`, met: rig / peer <= limit };
}

export async function againstDogtail() {
  const dogtail = (...args) => cyclesOfScript('/usr/bin/python3', 'bench/dogtail_cycle.py', ...args);
  const withoutFrames = (plan) => plan.replace(/budgets:\n.*/, 'frames: false');
  const runs = await interleave(10, {
    rig: async () => (await runOfMousepad(withoutFrames)).metrics.timings.find(({ name }) => name === 'cycle').samples,
    zero: () => dogtail('zero', 10, 100),
    usual: () => dogtail('default', 1, 1),
  });
  const [rig, zero, usual] = [runs.rig, runs.zero, runs.usual].map((all) => median(all.flat()));
  return [
    row('mousepad cycle without frames against dogtail, delays at zero', rig, zero, 0.75),
    row('the same against its default delays', rig, usual, 1 / 30),
  ];
}

/** By the wall clock, since `cycle` leaves out rests and waits for frames. */
export async function againstXa11y() {
  const runs = await interleave(3, {
    async rig() {
      const [{ measuredMs, cycles }] = (await runOfMousepad((plan) => plan)).scenarios[0].passes;
      return measuredMs / cycles.completed;
    },
    async xa11y() {
      const samples = await cyclesOfScript(process.execPath, 'bench/xa11y-cycle.js', 2, 10);
      return samples.reduce((sum, sample) => sum + sample) / samples.length;
    },
  });
  return [row('drawn mousepad cycle, rests included, against xa11y', median(runs.rig), median(runs.xa11y), 0.2)];
}
