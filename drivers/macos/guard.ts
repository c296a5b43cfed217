import { blocked } from '../../rig/base/fault.js';
import type { AppSettings } from '../../rig/model/plan.js';
import type { Consent } from '../../rig/ports/desktop.js';
import { type Bundle, type RunningBundle, runningBundles } from './bundle.js';
import { isInstalled } from './installed.js';
import type { Tools } from './mac.js';

export async function refuseQuarantined(tools: Tools, { path }: Bundle): Promise<void> {
  if (!(await tools.output('xattr', path)).split('\n').includes('com.apple.quarantine')) return;
  throw blocked(
    `${path} is quarantined, so macOS would ask about it or run it from elsewhere. If you trust it, run "/usr/bin/xattr -dr com.apple.quarantine" on it.`,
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
