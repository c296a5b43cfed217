import type { ProfilerSettings } from '../model/plan.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { FoldedStacks } from '../model/stacks.js';
import type { Counters, LiveHeap } from './system.js';

/** What a tool may use while it looks at the app. */
export interface Job {
  target: ProcessIdentity;
  signal: AbortSignal;
  /** A new path under `private/`, since a tool's own output names users and paths. */
  privateFile(name: string, extension: string): string;
}

export interface MemorySample extends Counters {
  heap: LiveHeap;
}

export interface LeakCount {
  count: number;
  bytes: number;
  /** The tool said that the app is not debuggable, and so its count may be wrong. */
  restricted: boolean;
}

/** A sample that is missing, ambiguous or of another process throws. It never counts as zero. */
export interface MemorySampler {
  /** The most samples to take among the cycles. */
  checkpoints: number;
  /** The app's environment in a memory pass, given the plan's. */
  environment(planned: Record<string, string>): Record<string, string>;
  sample(job: Job): Promise<MemorySample>;
  /** Runs before and after the measured cycles. */
  findLeaks?(job: Job, when: 'before' | 'after'): Promise<LeakCount>;
}

export interface Interval {
  name: string;
  subsystem: string;
  startNs: number;
  durationNs: number;
}

/** What a valid recording holds about the app. The rig judges it. */
export interface Findings {
  table: string;
  rows: number;
  warnings: string[];
  cpu?: { totalWeight: number; weightUnit: 'ns' | 'cycles'; stacks: FoldedStacks };
  intervals?: Interval[];
  hitches?: { count: number; totalNs: number; maxNs: number; recordedSeconds: number };
  /** The recorder sees no hang under `thresholdMs`. */
  hangs?: { durationsNs: number[]; thresholdMs?: number };
  views?: { name: string; count: number; totalNs: number }[];
  persistentBytes?: number;
}

export interface Recording {
  /** Aborts if the recorder ends early or outgrows its disk budget. */
  broken: AbortSignal;
  /** Stops, saves and reads. Evidence that is empty, partial, malformed or late throws. */
  finish(): Promise<Findings>;
}

export interface Profiler {
  /** Throws a blocked `Fault` if the tool is missing. Returns its version, by its name. */
  prepare(signal: AbortSignal): Promise<Record<string, string>>;
  /** Resolves once the tool is recording. All that this changes is in the host's journal. */
  start(job: Job): Promise<Recording>;
}

/** A platform's measuring tools. */
export interface Instruments {
  memory: MemorySampler;
  /** Undefined for one that the platform lacks. */
  profiler(settings: ProfilerSettings): Profiler | undefined;
}
