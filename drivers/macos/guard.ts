import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { blocked, errorCode } from '../../rig/base/fault.js';
import type { AppSettings } from '../../rig/model/plan.js';
import { isRunning, type ProcessIdentity } from '../../rig/model/processes.js';
import type { Consent } from '../../rig/ports/desktop.js';
import { replaceFile } from '../../rig/process/files.js';
import type { Host, PathRecord } from '../../rig/process/host.js';
import { type Bundle, type RunningBundle, runningBundles } from './bundle.js';
import { isInstalled } from './installed.js';
import type { Tools } from './mac.js';

/**
 * Each run writes its claim and then reads the others, so two cannot both go ahead. A claim holds while the rig or
 * its watchdog lives: after a kill, the desktop is in use until the cleanup is done.
 */
export async function claimDesktop({ system, journal }: Host): Promise<void> {
  const folder = join(system.stateFolder, 'desktop');
  const own = `${randomUUID()}.json`;
  journal.record<PathRecord>({ kind: 'path', path: join(folder, own) });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  replaceFile(join(folder, own), JSON.stringify(journal.guardians));
  for (const name of (await readdir(folder)).filter((file) => file !== own && file.endsWith('.json'))) {
    const claim = await readFile(join(folder, name), 'utf8').catch((error: unknown) =>
      errorCode(error) === 'ENOENT' ? '[]' : Promise.reject(error),
    );
    for (const holder of JSON.parse(claim) as ProcessIdentity[]) {
      if (await isRunning(system.processes, holder))
        throw blocked(`Another apprig run (PID ${holder.pid}) is using this desktop. Wait for it to end.`);
    }
  }
}

export async function refuseQuarantined(tools: Tools, { path }: Bundle): Promise<void> {
  if (!(await tools.output('xattr', path)).split('\n').includes('com.apple.quarantine')) return;
  throw blocked(
    `${path} is quarantined, so macOS would ask about it or run it from elsewhere. If you trust it, run "xattr -dr com.apple.quarantine" on it.`,
  );
}

/** Refuses while a rival of the app is running. Returns the installed copies that may be paused instead. */
export async function refuseRivals(
  tools: Tools,
  bundle: Bundle,
  app: AppSettings,
  consent: Consent,
): Promise<RunningBundle[]> {
  const toPause = [];
  for (const rival of await runningBundles(tools.host.system.processes, [bundle.id, ...app.conflicts], bundle)) {
    if (rival.id !== bundle.id)
      throw blocked(`${rival.path} is running, and app.conflicts lists ${rival.id}. Quit it first.`);
    if (!isInstalled(tools.mac, rival))
      throw blocked(`Another copy of the app is running: ${rival.path}. Quit it first.`);
    if (consent.pauseInstalled) toPause.push(rival);
    else if (!app.copy) {
      throw blocked(
        `The installed copy of the app is running: ${rival.path}. Quit it, pass --pause-installed, or set app.copy: true.`,
      );
    }
  }
  return toPause;
}
