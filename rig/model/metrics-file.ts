// The format of metrics.json.
import * as z from 'zod';
import { flag, number, numbers, runId, schemaVersion, text } from './stored-values.js';

const series = z.object({
  scenario: text,
  name: text,
  boundary: text,
  /** Whether an accessibility client was connected, which can slow an app. */
  accessibilityClient: flag,
  /** Other passes ran on the host meanwhile. */
  disturbed: z.literal(true).optional(),
  /** False when the pass ended early, so that the samples are not the ones asked for. */
  complete: flag,
  p50: number.nullable(),
  p95: number.nullable(),
  p99: number.nullable(),
  max: number.nullable(),
  /** The limits that it was judged by, by statistic. */
  budgets: z.record(text, number).optional(),
  cold: number.nullable(),
  warmup: numbers,
  /** Whether frames gave it, beside the measure that the plan names. */
  ofFrames: z.boolean().optional(),
  /** Why frames gave no sample where one was due. `failed`: nothing was drawn. `blocked`: the rig could not tell. */
  missing: z.object({ status: z.enum(['failed', 'blocked']), reason: text }).optional(),
  samples: numbers,
});

const timing = series.extend({
  unit: z.literal('ms'),
  /** The frames of the slowest sample, each with the milliseconds since its input and a file within the result folder. */
  filmstrip: z
    .object({
      launch: number.optional(),
      cycle: number.optional(),
      frames: z.array(z.object({ atMs: number, picture: text })),
    })
    .optional(),
});

/** Anything measured that is not a time. A gauge or a counter has one sample a cycle: its last value, or its sum. */
const quantity = series.extend({
  kind: z.enum(['gauge', 'counter', 'cpu', 'wakeups', 'hitch']),
  unit: text,
  min: number.nullable(),
  /** A counter's total over the time of the measured cycles. */
  perSecond: number.nullable(),
  /** For idle activity of several processes: the mean of each, most first. */
  byProcess: z.array(z.object({ process: text, mean: number })).optional(),
});

/** `name` is a class on macOS, and a block size on Linux. */
const grower = z.object({ name: text, countPerCycle: number, bytesPerCycle: number });

const growth = z.object({
  scenario: text,
  name: text,
  /** The slope of the samples. */
  perCycle: number,
  /** The slope of their last quarter, if only that grows. It is then what was judged. */
  latePerCycle: number.optional(),
  /** After the warm-up and after the last cycle, each following a cool-down. */
  baseline: number,
  final: number,
  /** The limit for a cycle that it was judged by, and the least growth that would have failed. */
  limit: number.optional(),
  detectable: number.optional(),
  grew: z.array(grower).optional(),
  /** The classes or block sizes that hold most of the baseline. */
  held: z.array(z.object({ name: text, count: number, bytes: number })).optional(),
  samples: z.array(z.object({ cycle: number, value: number })),
});

/** `file` and `library` are without their folders. `own`: it is the app's code, and not the system's. */
const stackFrame = z.object({
  function: text.optional(),
  file: text.optional(),
  line: number.optional(),
  library: text,
  own: flag,
});

/** A call stack, innermost frame first, whose live allocations grew with the cycles. */
const allocationSite = z.object({
  bytesPerCycle: number,
  callsPerCycle: number,
  frames: z.array(stackFrame),
  /** The step after which it held more. */
  keptAfter: z.object({ step: text, line: number }).optional(),
});

/** One of the app's processes in a memory pass. */
const processMemory = z.object({
  scenario: text,
  process: text,
  pid: number,
  ownsWindows: flag,
  /** Why it has no entry for its heap. */
  unreadHeap: text.optional(),
  growth: z.array(growth),
  allocationSites: z.array(allocationSite).optional(),
});

export const weightUnit = z.enum(['ns', 'cycles']);

const profile = z.object({
  scenario: text,
  profiler: text,
  cycles: number,
  table: text,
  rows: number,
  cpu: z
    .object({
      totalWeight: number,
      weightUnit,
      functions: z.array(z.object({ name: text, self: number, total: number })),
      /** Most first. */
      processes: z.array(z.object({ process: text, weight: number })),
      withoutSymbols: z.array(z.object({ library: text, weight: number })),
      /** A file of folded stacks, relative to the result folder. */
      stacks: text,
    })
    .optional(),
  /** `ratio` is in ms/s. */
  hitches: z.object({ count: number, totalMs: number, maxMs: number, seconds: number, ratio: number }).optional(),
  hangsMs: numbers.optional(),
  views: z.array(z.object({ name: text, count: number, totalMs: number })).optional(),
  persistentBytes: number.optional(),
});

export const metricsFile = z.object({
  schemaVersion,
  runId,
  timings: z.array(timing),
  quantities: z.array(quantity),
  growth: z.array(growth),
  processes: z.array(processMemory),
  profiles: z.array(profile),
});

export type Series = z.infer<typeof series>;
export type Timing = z.infer<typeof timing>;
export type Quantity = z.infer<typeof quantity>;
export type Grower = z.infer<typeof grower>;
export type Growth = z.infer<typeof growth>;
export type StackFrame = z.infer<typeof stackFrame>;
export type AllocationSite = z.infer<typeof allocationSite>;
export type ProcessMemory = z.infer<typeof processMemory>;
export type Profile = z.infer<typeof profile>;
export type MetricsFile = z.infer<typeof metricsFile>;
