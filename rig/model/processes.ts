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

/** The live processes of this user. Zombies count as gone. */
export interface ProcessTable {
  list(): Promise<ProcessInfo[]>;
  find(pid: number): Promise<ProcessInfo | undefined>;
  /** The variables that a process was started with, as `NAME=value`; none where the system withholds them. */
  environment(pid: number): Promise<string[]>;
}

export interface Ending {
  status?: number;
  signal?: string;
}

/** True for the same process even after it ran another program, as a wrapper script does. */
export const sameBirth = (a: ProcessIdentity, b: ProcessIdentity | undefined): boolean =>
  a.pid === b?.pid && a.started === b.started;

export async function isRunning(table: ProcessTable, identity: ProcessIdentity): Promise<boolean> {
  const current = await table.find(identity.pid);
  return sameBirth(identity, current) && identity.executable === current?.executable;
}

export const identityOf = ({ pid, executable, started }: ProcessIdentity): ProcessIdentity => ({
  pid,
  executable,
  started,
});

export function describeEnding({ status, signal }: Ending): string {
  if (signal) return `was ended by ${signal}`;
  return status === undefined ? 'exited' : `exited with status ${status}`;
}
