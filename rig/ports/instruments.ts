import type { StackFrame } from '../model/metrics-file.js';
import type { ProfilerSettings } from '../model/plan.js';
import type { AppProcess, ProcessIdentity } from '../model/processes.js';
import type { FoldedStacks } from '../model/stacks.js';
import type { Host } from '../process/host.js';
import type { LiveHeap } from '../process/system.js';

/** What a tool may use while it looks at the app. */
export interface Job {
  /** The session's scope. */
  host: Host;
  target: ProcessIdentity;
  /** All of the app's that have been seen so far, `target` among them. Some may be gone. */
  processes(): Promise<AppProcess[]>;
  signal: AbortSignal;
  /** How long one run of a memory tool may take. */
  limit?: number;
  /** A new path under `private/`, since a tool's own output names users and paths. */
  privateFile(name: string, extension: string): string;
}

export interface LeakCount {
  count: number;
  bytes: number;
  /** The tool said that the app is not debuggable, and so its count may be wrong. */
  restricted: boolean;
}

/** The blocks that one call stack has allocated and that are live. */
export interface LiveAllocations {
  /** Innermost first. */
  frames: StackFrame[];
  count: number;
  bytes: number;
}

/** Notes the call stack of each allocation, in a launch of its own. */
export interface AllocationTracer {
  /** The app's environment, given the plan's. */
  environment(planned: Record<string, string>): Record<string, string>;
  /** Notes what is live now. The app is at rest. */
  snapshot(job: Job): Promise<void>;
  /** One list for each snapshot. */
  finish(job: Job): Promise<LiveAllocations[][]>;
}

/**
 * A sample that is missing, ambiguous or of another process throws. It never counts as zero.
 * A blocked `Fault` says why this heap cannot be read at all.
 */
export interface MemorySampler {
  /** The most times to read a heap among the cycles. */
  checkpoints: number;
  /** The app's environment in a memory pass, given the plan's. */
  environment(planned: Record<string, string>): Record<string, string>;
  readHeap(job: Job): Promise<LiveHeap>;
  /** `when` is relative to the measured cycles. */
  findLeaks?(job: Job, when: 'before' | 'during' | 'after'): Promise<LeakCount>;
  /** Throws a blocked `Fault`, which says how to get it, if the tool is missing. */
  tracer(host: Host): Promise<AllocationTracer>;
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
  /** The app's processes that the recording lacks, and a clause that says why. */
  unrecorded?: { names: string[]; why: string };
  /** How long the recording lasted, where the tool says. */
  seconds?: number;
  /** The stacks of each process, by its name. */
  cpu?: { totalWeight: number; weightUnit: 'ns' | 'cycles'; byProcess: Map<string, FoldedStacks> };
  intervals?: Interval[];
  hitches?: { count: number; totalNs: number; maxNs: number };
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
  prepare(host: Host, signal: AbortSignal): Promise<Record<string, string>>;
  /** Resolves once the tool is recording. All that this changes is recorded through the job's host. */
  start(job: Job): Promise<Recording>;
}

/** A platform's measuring tools. */
export interface Instruments {
  memory: MemorySampler;
  /** Undefined for one that the platform lacks. */
  profiler(settings: ProfilerSettings): Profiler | undefined;
}
