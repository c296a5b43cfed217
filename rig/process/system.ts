import type { PlatformName } from '../model/platform.js';
import type { Ending, ProcessIdentity, ProcessTable } from '../model/processes.js';

export interface Counters {
  footprintBytes: number;
  /** With a part of what it shares, so that a sum over processes counts that once. */
  proportionalBytes: number;
  /** A sandboxed process may withhold it. */
  descriptors?: number;
  threads: number;
}

/** Running totals. Wake-ups are by thread where the system forgets those of a thread that ends. */
export interface Activity {
  cpuMs: number;
  /** Of the children that it has collected. */
  childCpuMs: number;
  wakeups: Record<string, number>;
}

export interface EndingWatch {
  /** Of a process that is gone. */
  read(): Promise<Ending | undefined>;
  close(): void;
}

export interface ShortLived {
  pid: number;
  name: string;
  ending: Ending;
}

export interface ChildWatch {
  close(): void;
}

/** What an operating system gives the rig and its watchdog, with or without a desktop. */
export interface System {
  platform: PlatformName;
  processes: ProcessTable;
  /** Throws if the process is gone. */
  counters(pid: number): Promise<Counters>;
  activity(pid: number): Promise<Activity>;
  /** Where a system tells others than the parent how a process ends, it must be asked beforehand. */
  watchEnding?(target: ProcessIdentity): EndingWatch | undefined;
  /** Tells of new children of these parents, and of their offspring, that end too soon to be in a list. */
  watchChildren?(isParent: (pid: number) => boolean, onEnd: (child: ShortLived) => void): ChildWatch;
  /** The watchdog calls this, since a system may let only a process's ancestors read its memory. */
  readHeap?(target: ProcessIdentity): Promise<LiveHeap>;
  /** Starts to listen for a system-wide notification. */
  listen?(name: string): Promise<{ hasCome(): Promise<boolean>; cancel(): Promise<void> }>;
  /** The per-user folder that holds journals. */
  stateFolder: string;
  /** Where scratch folders go, if not in the usual temporary folder. */
  temporaryFolder?: string;
  /**
   * Makes this process the parent of all its descendants' orphans, where the system can.
   * Returns a function that collects those that have ended, and leaves alone the children named to it.
   */
  adoptOrphans?(): (spawned: ReadonlySet<number>) => Map<number, Ending>;
  /**
   * Tags the processes that this one starts, until the returned function is called. Their offspring keep the tag when
   * they give up their parent, group and environment.
   */
  tagChildren?(marker: string): () => void;
  close?(): Promise<void>;
}

export interface LiveHeap {
  bytes: number;
  nodes: number;
  /** By class on macOS, and by block size on Linux. */
  kinds: { name: string; count: number; bytes: number }[];
}
