import type { ChildProcess } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import { access, constants, mkdir, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Deadline } from '../base/deadline.js';
import { asFault, blocked, type Fault, failed } from '../base/fault.js';
import { redact, redactedEnd } from '../base/redact.js';
import {
  describeEnding,
  type Ending,
  identityOf,
  type ProcessIdentity,
  type ProcessInfo,
  sameBirth,
} from '../model/processes.js';
import { type Family, familyMembers, markerVariable, signalProcess, stopProcesses } from './family.js';
import { noTemporaryFolder, removeTree } from './files.js';
import { Journal, type UndoRecord } from './journal.js';
import { type Command, type Spawner, spawnHere } from './spawn.js';
import type { LiveHeap, System } from './system.js';

export interface Output {
  stdout: string;
  stderr: string;
}

export type Finished = Output & Ending & { startedAt: number };

export const complaintOf = (name: string, result: Finished): string =>
  `${name} ${describeEnding(result)}: ${redactedEnd(result.stderr, 500) || 'it gave no reason'}`;

export interface OwnedProcess {
  pid: number;
  startedAt: number;
  /** Grows as the process writes. `cut` says that it passed the limit. */
  output: Output & { cut: boolean };
  /** Set once the process has ended. */
  ending?: Ending;
  endedAt?: number;
  ended: Promise<Ending>;
  drained: Promise<void>;
  /** The process and all that came from it. */
  members(): Promise<ProcessInfo[]>;
  /** Signals the process itself, if it is still there. */
  signal(name: NodeJS.Signals): Promise<void>;
  stop(): Promise<void>;
}

/** The process that starts others for the rig. */
export interface Starter {
  identity: ProcessIdentity;
  spawn: Spawner;
  /** How an orphan that it adopted has ended. */
  endingOf(pid: number): Ending | undefined;
  readHeap(target: ProcessIdentity): Promise<LiveHeap>;
  /** Throws if it has died or stopped, after which no news of its children can be trusted. */
  requireAnswer(): Promise<void>;
}

const localStarter = (system: System, identity: ProcessIdentity): Starter => ({
  identity,
  spawn(command, report) {
    const marker = command.env[markerVariable];
    const stopTagging = marker === undefined ? undefined : system.tagChildren?.(marker);
    spawnHere(command, report);
    stopTagging?.();
  },
  endingOf: () => undefined,
  requireAnswer: async () => {},
  readHeap: (target) => system.readHeap?.(target) ?? Promise.reject(blocked('This system cannot read a heap.')),
});

export interface HostSystem extends System {
  /** What undoes a kind of change that only this platform records. */
  undoers?: Record<string, (record: never, host: Host) => Promise<void>>;
}

type FamilyRecord = { kind: 'processes' } & Family;
export type PathRecord = { kind: 'path'; path: string };

/** Starts processes and makes folders, each with its undoing in the journal first. */
export class Host {
  readonly journal: Journal;
  readonly starter: Starter;
  /** Is told of each command that `start` or `run` has started, also in the scopes that are made afterwards. */
  onStart?: (command: Command, process: OwnedProcess) => void;
  /** Shared by all scopes. */
  private reliedOn = new Map<() => Promise<unknown>, Journal>();

  constructor(
    readonly system: HostSystem,
    readonly self: ProcessIdentity,
    journal: string | Journal,
    watchdog?: Starter,
  ) {
    const guardians = watchdog ? [self, watchdog.identity] : [self];
    // Undoing must work when the watchdog is gone, so the commands that it needs start in this process.
    this.journal =
      typeof journal === 'string'
        ? Journal.open(journal, guardians, (record, part) => new Host(system, self, part).undo(record))
        : journal;
    this.starter = watchdog ?? localStarter(system, self);
  }

  /** A host that records into the same journal, and whose `close` leaves alone what others have recorded. */
  scope(): Host {
    const scope = new Host(this.system, this.self, this.journal.part(), this.starter);
    scope.onStart = this.onStart;
    scope.reliedOn = this.reliedOn;
    return scope;
  }

  /** Undoes, newest first, all that was recorded through this host or its scopes. Gives the errors. */
  close(): Promise<string[]> {
    return this.journal.replay();
  }

  async start(command: Command): Promise<OwnedProcess> {
    const { processes } = this.system;
    const family: FamilyRecord = { kind: 'processes', marker: randomUUID(), starter: this.starter.identity };
    const entry = this.journal.record(family);
    const marker: Command['env'] = command.unmarked ? {} : { [markerVariable]: family.marker };
    const owned = await this.spawn({ ...command, env: { ...command.env, ...marker } });
    const root = await processes.find(owned.pid);
    if (root?.parent === family.starter.pid) entry.amend({ root: identityOf(root) });
    const signal = async (name: NodeJS.Signals): Promise<void> => {
      const current = await processes.find(owned.pid);
      if (current && sameBirth(current, family.root)) await signalProcess(processes, current, name);
    };
    const started = Object.assign(owned, { members: () => familyMembers(processes, family), signal, stop: entry.undo });
    this.onStart?.(command, started);
    return started;
  }

  /** Owns a child of this very process, which `start` must give the variables that it is handed. */
  async own<Owner extends { child: ChildProcess }>(start: (marker: Command['env']) => Owner): Promise<Owner> {
    const family: FamilyRecord = { kind: 'processes', marker: randomUUID(), starter: this.self };
    const entry = this.journal.record(family);
    const owner = start({ [markerVariable]: family.marker });
    const root = await this.system.processes.find(owner.child.pid ?? 0);
    if (root?.parent === this.self.pid) entry.amend({ root: identityOf(root) });
    return owner;
  }

  /** Runs a command to its end, and then stops whatever it left behind. */
  async run(command: Command, limit: number, signal?: AbortSignal): Promise<Finished> {
    const name = basename(command.file);
    return Deadline.within(limit, signal, async (deadline) => {
      const owned = await this.start(command);
      const finish = async (): Promise<Ending> => {
        const ending = await deadline.race(owned.ended, { unmet: `${name} did not finish` }).finally(owned.stop);
        await deadline.race(owned.drained);
        return ending;
      };
      // A time-out or an unknown ending is the command's only if its starter still answers.
      const ending = await finish().finally(() => (signal?.aborted ? undefined : this.starter.requireAnswer()));
      const { stdout, stderr, cut } = owned.output;
      if (cut) throw failed(`${name} wrote more output than the rig keeps.`);
      return { stdout, stderr, startedAt: owned.startedAt, ...ending };
    });
  }

  /** Names a part of the rig for `blame` to ask, until this scope closes. `require` throws if it is broken. */
  relyOn(require: () => Promise<unknown>): void {
    this.reliedOn.set(require, this.journal);
    this.journal.defer(() => this.reliedOn.delete(require));
  }

  /**
   * A part of the rig that hangs looks like an app that does not respond. So before a failure stands, each is asked
   * that this scope, one around it or one within it relies on.
   */
  async blame(error: unknown): Promise<Fault> {
    const fault = asFault(error);
    if (fault.status === 'blocked') return fault;
    try {
      const asked = [...this.reliedOn]
        .filter(([, owner]) => owner.contains(this.journal) || this.journal.contains(owner))
        .map(([require]) => require());
      await Promise.all([this.starter.requireAnswer(), this.system.processes.find(this.self.pid), ...asked]);
      return fault;
    } catch (trouble) {
      return blocked(`${asFault(trouble).message}\nMeanwhile: ${fault.message}`, 'host');
    }
  }

  /** Listens for a system-wide notification. Returns a function that says whether it has come. */
  async listen(name: string): Promise<() => Promise<boolean>> {
    const listener = await this.system.listen?.(name);
    if (!listener) throw blocked('This system has no notifications.');
    this.journal.defer(listener.cancel);
    return listener.hasCome;
  }

  /** A private temporary folder, with a short path because sockets go into it. */
  async scratchFolder(): Promise<string> {
    const parent = this.system.temporaryFolder ?? tmpdir();
    const refuse = (error: unknown): Promise<never> => Promise.reject(noTemporaryFolder(parent, error));
    const path = join(await realpath(parent).catch(refuse), `apprig-${randomBytes(6).toString('hex')}`);
    // A record of a path that cannot even be looked at could never be undone.
    await access(parent, constants.W_OK | constants.X_OK).catch(refuse);
    this.journal.record<PathRecord>({ kind: 'path', path });
    await mkdir(path, { mode: 0o700 }).catch(refuse);
    return path;
  }

  private spawn(command: Command): Promise<Omit<OwnedProcess, 'members' | 'signal' | 'stop'>> {
    return new Promise((resolve, reject) => {
      let [onEnded, onDrained] = [(_: Ending): void => {}, (): void => {}];
      const owned: Omit<OwnedProcess, 'members' | 'signal' | 'stop'> = {
        pid: 0,
        startedAt: 0,
        output: { stdout: '', stderr: '', cut: false },
        ended: new Promise((done) => {
          onEnded = done;
        }),
        drained: new Promise((done) => {
          onDrained = done;
        }),
      };
      this.starter.spawn(command, (event) => {
        if (event.type === 'started') resolve(Object.assign(owned, { pid: event.pid, startedAt: event.at }));
        if (event.type === 'not-started')
          reject(blocked(`${basename(command.file)} could not start: ${redact(event.message).replace(/\.$/, '')}.`));
        if (event.type === 'output') owned.output[event.stream] += event.text;
        if (event.type === 'output-cut') owned.output.cut = true;
        if (event.type === 'drained') onDrained();
        if (event.type === 'ended') {
          [owned.ending, owned.endedAt] = [event.ending, event.at];
          onEnded(event.ending);
        }
      });
    });
  }

  private async undo(record: UndoRecord): Promise<void> {
    const { system } = this;
    if (record.kind === 'path') return removeTree((record as PathRecord).path);
    if (record.kind === 'processes')
      return stopProcesses(system.processes, () => familyMembers(system.processes, record as FamilyRecord));
    const undo = system.undoers?.[record.kind];
    if (undo) return undo(record as never, this);
    throw new Error(
      `This version of apprig cannot undo a change of kind "${record.kind}". Run "clean" with the version that made it.`,
    );
  }
}

export async function ownIdentity(system: System, pid = process.pid): Promise<ProcessIdentity> {
  const info = await system.processes.find(pid);
  if (!info) throw blocked(`The system does not list the rig's own process ${pid}.`);
  return identityOf(info);
}
