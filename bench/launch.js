import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { wireThisPlatform } from '../dist/commands/wiring.js';
import { Deadline } from '../dist/rig/base/deadline.js';
import { startGuardedHost } from '../dist/rig/process/guarded-host.js';

/** Runs `work` beside a program, on a display and a bus that the rig sets up as it does for itself. */
export async function withLaunch(program, request, work) {
  const wiring = await wireThisPlatform();
  const { host, close } = await startGuardedHost(wiring.system, wiring.watchdog);
  try {
    const launcher = await wiring.desktop(host).prepare(program, {}, new AbortController().signal);
    const scratch = await host.scratchFolder();
    const [home, log] = ['home', 'log'].map((name) => join(scratch, name));
    mkdirSync(home);
    return await Deadline.within(120_000, undefined, async (deadline) =>
      work(await launcher.launch({ host, args: [], env: {}, home, scratch, log, ...request }, deadline), deadline, log),
    );
  } finally {
    await close();
  }
}
