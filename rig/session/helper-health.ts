import { helpersCrashed, helpersEndedOddly, helpersFailed, helpersVanished, isCrash } from '../checks/health.js';
import { isOfWebEngine, isRenderer } from '../model/process-names.js';
import { type Ending, signalName } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import type { EndedHelper } from './app-processes.js';
import type { RunningApp } from './running-app.js';
import type { Workspace } from './workspace.js';

/** Each is looked for in all of the system's reports. */
const mostReports = 20;

const isUntold = ({ ending }: EndedHelper): boolean => ending.signal === undefined && ending.status === undefined;

/** A shell, or a program that handles a signal, ends with 128 and the signal's number. */
function passedOn(ending: Ending): Ending {
  const signal = ending.status && signalName(ending.status - 128);
  return signal ? { signal } : ending;
}

/** The other signals are how an app asks a helper to go. */
const isOdd = ({ status, signal }: Ending): boolean => Boolean(status) || signal === 'SIGKILL';

/** Rust's runtime ends with it after a panic. */
const panicStatus = 101;

/**
 * Judges the helpers that have ended so far. Call it before the rig quits the app. Those that ended after `until` went
 * with the app, and count only if they crashed. So does one that had a small job: `grep` ends with 1 when all is well.
 */
export async function judgeHelpers({ processes, owner }: RunningApp, until = Infinity): Promise<Verdict[]> {
  const living = (await processes.look()).map(({ name }) => name);
  const { ended, crashed } = processes;
  const unseen = [...crashed.values()].filter(({ pid }) => !ended.some(({ process }) => process.pid === pid));
  const all = ended.map((one) => ({ ...one, name: one.process.name, ending: passedOn(one.ending) }));
  const crashes = [...all, ...unseen].flatMap(({ name, ending }) =>
    isCrash(ending) ? [{ name, cause: ending.signal }] : [],
  );

  const isBrowser = living.some(isOfWebEngine);
  const isOwnProgram = ({ process }: EndedHelper): boolean => process.executable === owner.executable;
  // A web engine ends and kills its helpers as it likes, but not the last that can draw a page.
  const isManaged = (one: EndedHelper): boolean =>
    isRenderer(one.process.name)
      ? living.some(isRenderer)
      : isOfWebEngine(one.process.name) || (isBrowser && isOwnProgram(one));
  const lasting = all.filter((one) => one.isLongLived && one.goneAt < until);
  const odd = lasting.filter((one) => isOdd(one.ending) && !isManaged(one));
  const failed = odd.filter(
    (one) => one.isFromLaunch && one.ending.status && (isOwnProgram(one) || one.ending.status === panicStatus),
  );
  const others = odd.filter((one) => !failed.includes(one));
  const vanished = lasting.filter(isUntold);
  return [
    ...(crashes.length > 0 ? [helpersCrashed(crashes)] : []),
    ...(failed.length > 0 ? [helpersFailed(failed)] : []),
    ...(others.length > 0 ? [helpersEndedOddly(others)] : []),
    ...(vanished.length > 0 ? [helpersVanished(vanished)] : []),
  ];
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
