import { helpersCrashed, helpersVanished, isCrash } from '../checks/health.js';
import type { Verdict } from '../model/result.js';
import type { EndedHelper } from './app-processes.js';
import type { RunningApp } from './running-app.js';
import type { Workspace } from './workspace.js';

/** Each is looked for in all of the system's reports. */
const mostReports = 20;

const isUntold = ({ ending }: EndedHelper): boolean => ending.signal === undefined && ending.status === undefined;

/** Judges the helpers that have ended so far. Call it before the rig quits the app. When the app ends, so may they. */
export async function judgeHelpers({ processes, end }: RunningApp): Promise<Verdict[]> {
  await processes.look();
  const { ended, seenZombies } = processes;
  const unseen = [...seenZombies.values()].filter(({ pid }) => !ended.some(({ process }) => process.pid === pid));
  const crashes = [...ended.map(({ process: { name }, ending }) => ({ name, ending })), ...unseen].flatMap(
    ({ name, ending = {} }) => (isCrash(ending) ? [{ name, cause: ending.signal }] : []),
  );
  if (crashes.length > 0) return [helpersCrashed(crashes)];
  const vanished = end ? [] : ended.filter((one) => one.isLongLived && isUntold(one));
  return vanished.length > 0 ? [helpersVanished(vanished.map(({ process }) => process.name))] : [];
}

/** Where only a crash report tells how a helper ended, what looks for one. */
export function helperReports(
  { launch: { crashReport }, processes }: RunningApp,
  workspace: Workspace,
): ((signal: AbortSignal) => Promise<Verdict | undefined>)[] {
  const untold = processes.ended.filter(isUntold).toSorted((a, b) => Number(b.isLongLived) - Number(a.isLongLived));
  return untold.slice(0, crashReport ? mostReports : 0).map(({ process, goneAt }) => async (signal) => {
    const report = await crashReport?.(process, goneAt, signal);
    return (
      report && {
        ...helpersCrashed([{ name: process.name, cause: report.cause }]),
        crashReport: await workspace.save('private', 'helper', report.extension, report.text),
      }
    );
  });
}
