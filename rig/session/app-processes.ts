import { basename } from 'node:path';
import { after, now } from '../base/clock.js';
import { isCrash } from '../checks/health.js';
import type { EventLog } from '../events/log.js';
import { helperName, isProvisional, kindOf } from '../model/process-names.js';
import {
  type AppProcess,
  birthOf,
  type Ending,
  identityOf,
  type ProcessIdentity,
  sameBirth,
  type Zombie,
} from '../model/processes.js';
import type { Launch } from '../ports/desktop.js';
import type { Host } from '../process/host.js';
import type { Activity, EndingWatch, ShortLived } from '../process/system.js';

const lookInterval = 250;
/** A helper that has been seen for this long was not started for one small job. */
const longLife = 1000;
/** Each takes a descriptor. */
const mostWatched = 200;

/** A helper that has ended while the app ran on. */
export interface EndedHelper {
  process: AppProcess;
  ending: Ending;
  goneAt: number;
  isLongLived: boolean;
  /** It was there when the app was ready. */
  isFromLaunch: boolean;
}

interface Known {
  process: AppProcess;
  /** `-Infinity` for one that was there when the app was ready. */
  since: number;
  seenAt: number;
  watch?: EndingWatch;
}

/** A child that was just forked is still its parent's program. One that is ending has none. */
const mayBeRenamed = (earlier: AppProcess, { executable }: ProcessIdentity): boolean =>
  !executable.startsWith('[') && (earlier.executable !== executable || isProvisional(earlier.name));

/** All the processes of one launch, as far as they are seen between steps, and how those that are gone have ended. */
export class AppProcesses {
  readonly ended: EndedHelper[] = [];
  /** Those that the app's processes had not collected at the last look. */
  zombies: Zombie[] = [];
  /** By PID, those that were seen to have crashed, although they may never have been in a list of the living. */
  readonly crashed = new Map<number, ShortLived>();
  private looking: Promise<unknown> = Promise.resolve();
  private readonly known = new Map<string, Known>();
  private lookedAt = -Infinity;

  constructor(
    private readonly host: Host,
    private readonly launch: Launch,
    private readonly owner: ProcessIdentity,
    private readonly log: EventLog,
  ) {
    const isOfApp = (pid: number): boolean => pid === owner.pid || this.living.some((one) => one.pid === pid);
    const children = host.system.watchChildren?.(isOfApp, (child) => this.noteIfCrashed(child));
    host.journal.defer(() => {
      children?.close();
      for (const { watch } of this.known.values()) watch?.close();
      this.known.clear();
    });
  }

  /** As of the last look: the one that owns the windows, and then the others, oldest first. */
  get living(): AppProcess[] {
    return [...this.known.values()].map(({ process }) => process);
  }

  async lookIfDue(): Promise<void> {
    if (now() - this.lookedAt >= lookInterval) await this.look();
  }

  /** Keeps looking while the app is left to itself. */
  async during<T>(work: Promise<T>): Promise<T> {
    const look = (): void => {
      stop = after(lookInterval, look);
      // Trouble in looking comes up again in the next look that is awaited.
      this.lookIfDue().catch(() => {});
    };
    let stop = after(lookInterval, look);
    return work.finally(() => stop());
  }

  look(): Promise<AppProcess[]> {
    const looked = this.looking.then(() => this.list());
    this.looking = looked.catch(() => {});
    return looked;
  }

  /** Of each process, and of each zombie, whose time its parent has yet to be told. */
  async activity(): Promise<Map<AppProcess, Activity>> {
    const readings = await this.readEach(({ pid }) => this.host.system.activity(pid));
    for (const { pid, started, name, cpuMs } of this.zombies)
      readings.set({ pid, started, name, executable: '' }, { cpuMs, childCpuMs: 0, wakeups: {} });
    return readings;
  }

  private async list(): Promise<AppProcess[]> {
    const { known, owner } = this;
    const { processes } = this.host.system;
    const listed = (await this.launch.processes()).toSorted((a, b) => a.started - b.started || a.pid - b.pid);
    const current = new Map([owner, ...listed].map((one) => [birthOf(one), identityOf(one)]));
    const zombies = await processes.zombies();
    for (const [birth, one] of known) {
      // One whose parent has ended may have no tie to the app left, and is the app's still.
      const found = current.get(birth) ?? (await processes.find(one.process.pid));
      if (found && sameBirth(found, one.process)) current.set(birth, identityOf(found));
      else await this.noteEnd(one, zombies);
    }
    for (const process of current.values()) await this.noteLife(process);
    this.zombies = zombies.filter(({ parent }) => [...current.values()].some(({ pid }) => pid === parent));
    for (const { pid, name, ending = {} } of this.zombies) this.noteIfCrashed({ pid, name, ending });
    this.lookedAt = now();
    return this.living;
  }

  /** Reads something of each process that is there to the end of that. Only the owner must be. */
  async readEach<T>(read: (process: AppProcess) => Promise<T>): Promise<Map<AppProcess, T>> {
    const readings = new Map<AppProcess, T>();
    for (const process of await this.look()) {
      try {
        readings.set(process, await read(process));
      } catch (error) {
        // One that is ending has lost its memory and its executable, but is listed for a moment longer.
        const found = await this.host.system.processes.find(process.pid);
        if (sameBirth(process, this.owner) || (sameBirth(process, found) && !found?.executable.startsWith('[')))
          throw error;
      }
    }
    return readings;
  }

  private noteIfCrashed(child: ShortLived): void {
    if (isCrash(child.ending)) this.crashed.set(child.pid, child);
  }

  private async noteEnd({ process, since, seenAt, watch }: Known, zombies: readonly Zombie[]): Promise<void> {
    const zombie = zombies.find(({ pid }) => pid === process.pid);
    const ending = (await watch?.read()) ?? zombie?.ending ?? this.host.starter.endingOf(process.pid) ?? {};
    watch?.close();
    this.known.delete(birthOf(process));
    this.log.add({ type: 'process-ended', process, ending });
    this.ended.push({
      process,
      ending,
      goneAt: now(),
      isLongLived: seenAt - since >= longLife,
      isFromLaunch: since === -Infinity,
    });
  }

  private async noteLife(identity: ProcessIdentity): Promise<void> {
    const { known, owner } = this;
    const { system } = this.host;
    const isOwner = sameBirth(identity, owner);
    const earlier = known.get(birthOf(identity));
    const watches = !earlier && !isOwner && known.size < mostWatched;
    const keepsName = earlier && (isOwner || !mayBeRenamed(earlier.process, identity));
    const process = keepsName ? earlier.process : await this.named(identity);
    if (!earlier) this.log.add({ type: 'process-started', process });
    known.set(birthOf(identity), {
      process,
      since: earlier?.since ?? (this.lookedAt === -Infinity ? -Infinity : now()),
      seenAt: now(),
      watch: watches ? system.watchEnding?.(identity) : earlier?.watch,
    });
  }

  private async named(identity: ProcessIdentity): Promise<AppProcess> {
    const { owner } = this;
    const { pid, executable } = identity;
    if (sameBirth(identity, owner)) return { ...owner, name: basename(owner.executable) };
    const { processes } = this.host.system;
    const [commandLine, threads] = [await processes.commandLine(pid), (await processes.threadNames?.(pid)) ?? []];
    const kind = helperName(executable, commandLine, threads, owner.executable);
    const earlier = this.living.find((one) => sameBirth(one, identity))?.name;
    if (earlier !== undefined && kindOf(earlier) === kind) return { ...identity, name: earlier };
    const taken = new Set(this.living.map((one) => one.name));
    let name = kind;
    for (let number = 2; taken.has(name); number += 1) name = `${kind} #${number}`;
    return { ...identity, name };
  }
}
