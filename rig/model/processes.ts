import { constants } from 'node:os';

/** A process is its PID, executable and start time together: a PID alone may be reused. */
export interface ProcessIdentity {
  pid: number;
  executable: string;
  /** In the platform's own unit. Later processes have larger values. */
  started: number;
}

export interface ProcessInfo extends ProcessIdentity {
  parent: number;
  group: number;
}

/** One of the app's processes, with a name that a person knows. No two that live at one time share it. */
export interface AppProcess extends ProcessIdentity {
  name: string;
}

/** A process that has ended, and that its parent has not collected. */
export interface Zombie {
  pid: number;
  parent: number;
  started: number;
  name: string;
  ending?: Ending;
  /** All that it and its children have used, which its parent is told on collecting it. */
  cpuMs: number;
}

/** The live processes of this user. Zombies count as gone. */
export interface ProcessTable {
  list(): Promise<ProcessInfo[]>;
  find(pid: number): Promise<ProcessInfo | undefined>;
  /** The variables that a process was started with, as `NAME=value`; none where the system withholds them. */
  environment(pid: number): Promise<string[]>;
  /** Whether it came from a process that was started under `System.tagChildren` with this marker. */
  hasTag?(pid: number, marker: string): boolean;
  /** Its arguments, with spaces between them. */
  commandLine(pid: number): Promise<string>;
  /** Differs once a process has run a program anew, even the same one. */
  imageOf?(pid: number): string | undefined;
  threadNames?(pid: number): Promise<string[]>;
  zombies(): Promise<Zombie[]>;
}

export interface Ending {
  /** The status is that of a launcher script, which need not pass the app's on. */
  isLaunchers?: boolean;
  status?: number;
  signal?: string;
}

/** True for the same process even after it ran another program, as a wrapper script does. */
export const sameBirth = (a: ProcessIdentity, b: ProcessIdentity | undefined): boolean =>
  a.pid === b?.pid && a.started === b.started;

export const birthOf = ({ pid, started }: ProcessIdentity): string => `${pid}@${started}`;

export async function isRunning(table: ProcessTable, identity: ProcessIdentity): Promise<boolean> {
  const current = await table.find(identity.pid);
  return sameBirth(identity, current) && identity.executable === current?.executable;
}

export const identityOf = ({ pid, executable, started }: ProcessIdentity): ProcessIdentity => ({
  pid,
  executable,
  started,
});

/** Reads a status as `wait` gives it. */
export function endingOfStatus(status: number): Ending {
  const signal = status & 0x7f;
  return signal === 0 ? { status: (status >> 8) & 0xff } : { signal: signalName(signal) ?? `signal ${signal}` };
}

/** Reads what Node tells of a child's exit. */
export const endingOfExit = (status: number | null, signal: string | null): Ending =>
  signal ? { signal } : { status: status ?? undefined };

export const signalName = (signal: number): string | undefined =>
  Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];

export function describeEnding({ status, signal }: Ending): string {
  if (signal) return `was ended by ${signal}`;
  return status === undefined ? 'exited' : `exited with status ${status}`;
}
