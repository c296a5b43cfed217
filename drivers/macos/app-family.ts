import { now, sleep } from '../../rig/base/clock.js';
import { type ProcessInfo, type ProcessTable, sameBirth } from '../../rig/model/processes.js';
import {
  type Family,
  familyMembers,
  markerVariable,
  stopProcesses,
  withDescendants,
} from '../../rig/process/family.js';

/** How to recognise a launched app. LaunchServices starts it outside our group, and reports no PID. */
export interface AppRecord extends Family {
  kind: 'mac-app';
  bundle: string;
  executable: string;
  /** The start times that the launch can have. A later process of the same executable is the owner's own. */
  between: [number, number];
  /** `open` said that it started nothing. */
  refused?: boolean;
}

const lateStartWait = 3000;

/** The processes that may be the launched app. Where none shows the marker, those whose environment is withheld. */
export async function launchedCandidates(
  table: ProcessTable,
  { executable, between, marker, refused }: AppRecord,
): Promise<ProcessInfo[]> {
  const [marked, withheld]: [ProcessInfo[], ProcessInfo[]] = [[], []];
  for (const info of await table.list()) {
    if (info.executable !== executable || info.started < between[0] || info.started > between[1]) continue;
    const environment = await table.environment(info.pid);
    if (environment.includes(`${markerVariable}=${marker}`)) marked.push(info);
    else if (!refused && !environment.some((entry) => entry.startsWith('HOME='))) withheld.push(info);
  }
  const found = marked.length > 0 ? marked : withheld;
  // An app that forks has the same executable twice.
  return found.filter(({ parent }) => !found.some(({ pid }) => pid === parent));
}

export async function appMembers(table: ProcessTable, record: AppRecord): Promise<ProcessInfo[]> {
  const { root, bundle, executable } = record;
  const candidates = root ? [] : await launchedCandidates(table, record);
  // Of two that nothing tells apart, one is the owner's.
  const ours = [...(await familyMembers(table, record)), ...(candidates.length === 1 ? candidates : [])];
  const all = await table.list();
  const isOurs = (info: ProcessInfo): boolean => ours.some((member) => sameBirth(member, info));
  // launchd starts an app's XPC services. They are ours unless somebody else runs the same bundle.
  const shared = all.some((info) => info.executable === executable && !isOurs(info));
  const starterLives = all.some((info) => sameBirth(record.starter, info));
  const isService = (info: ProcessInfo): boolean =>
    root !== undefined &&
    starterLives &&
    !shared &&
    info.started >= root.started &&
    info.executable.startsWith(`${bundle}/`) &&
    info.executable.includes('.xpc/');
  return withDescendants(
    all,
    all.filter((info) => isOurs(info) || isService(info)),
  );
}

export async function stopApp(table: ProcessTable, record: AppRecord): Promise<void> {
  // A launch that was asked for just before a kill or a time-out may be yet to appear.
  const mayAppear = async (): Promise<boolean> =>
    !record.root && !record.refused && (await launchedCandidates(table, record)).length === 0;
  for (const start = now(); now() - start < lateStartWait && (await mayAppear()); ) await sleep(50);
  await stopProcesses(table, () => appMembers(table, record));
  const doubtful = record.root ? [] : await launchedCandidates(table, record);
  if (doubtful.length > 0)
    throw new Error(
      `The rig cannot tell which of PIDs ${doubtful.map(({ pid }) => pid).join(', ')} it launched, and stopped none. Quit them.`,
    );
}

/** Of Apple's services, only WebKit's hold an app's contents. The others come and go with any window. */
export const doesAppsWork = ({ executable }: ProcessInfo): boolean =>
  !/^\/(System|usr)\//.test(executable) || executable.includes('/com.apple.WebKit.');
