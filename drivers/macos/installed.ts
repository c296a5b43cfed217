import { now, sleep } from '../../rig/base/clock.js';
import { pollFor } from '../../rig/base/deadline.js';
import { blocked } from '../../rig/base/fault.js';
import { duration } from '../../rig/base/words.js';
import { isRunning, type ProcessIdentity } from '../../rig/model/processes.js';
import { type RunningBundle, runningBundles } from './bundle.js';
import { backupsKept } from './defaults.js';
import type { Mac, Tools } from './mac.js';

export interface PausedRecord {
  kind: 'paused-app';
  path: string;
  id: string;
  /** The process that may be about to quit. */
  asked?: ProcessIdentity;
}

const quitLimit = 15_000;
const relaunchLimit = 30_000;

/** The same request as the app's Quit item, addressed by PID. It needs no Automation consent from System Events. */
const quitScript = `function run(argv) {
  ObjC.import('AppKit');
  $.NSRunningApplication.runningApplicationWithProcessIdentifier(Number(argv[0])).terminate;
}`;

export const isInstalled = ({ home }: Mac, { path }: RunningBundle): boolean =>
  ['/Applications/', `${home}/Applications/`].some((folder) => path.startsWith(folder));

/** Asks the owner's copy to quit. It is never signalled: it may have unsaved work. */
export async function pauseInstalled(
  tools: Tools,
  { process, path, id }: RunningBundle,
  signal: AbortSignal,
): Promise<void> {
  const { journal, system } = tools.host;
  const entry = journal.record<PausedRecord>({ kind: 'paused-app', path, id, asked: process });
  if (await isRunning(system.processes, process))
    await tools.output('osascript', '-l', 'JavaScript', '-e', quitScript, String(process.pid));
  if (await quits(tools, process, signal)) return;
  entry.amend({ asked: undefined });
  throw blocked(
    `${path} did not quit within ${duration(quitLimit)}. It may be asking about unsaved work. If it quits after all, open it again.`,
  );
}

async function quits({ host }: Tools, process: ProcessIdentity, signal?: AbortSignal): Promise<boolean> {
  for (const start = now(); now() - start < quitLimit; await sleep(50, signal)) {
    if (!(await isRunning(host.system.processes, process))) return true;
  }
  return false;
}

export async function resumeInstalled(tools: Tools, { path, id, asked }: PausedRecord): Promise<void> {
  const runs = async (): Promise<boolean> =>
    (await runningBundles(tools.host.system.processes, [id])).some((copy) => copy.path === path);
  if (asked) await quits(tools, asked);
  if (await runs()) return;
  // It would start on the test's defaults.
  if (backupsKept(tools).some(({ domain }) => domain === id.toLowerCase()))
    throw new Error(`${path} stays closed until its defaults are restored.`);
  await tools.output('open', '-g', '-a', path);
  await pollFor(relaunchLimit, `${path}, which the run paused, did not start again`, runs);
}
