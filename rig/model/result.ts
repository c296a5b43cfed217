// The formats of a run's files. The schemas give the types, and check what is read back.
import * as z from 'zod';

const text = z.string();
const number = z.number();
const flag = z.boolean();
const texts = z.array(text);
const numbers = z.array(number);
const named = z.record(text, text);

export const mostShards = 1000;
export const schemaVersion = z.literal(1);
/** The same in the three files of one run. */
const runId = text;
const status = z.enum(['passed', 'failed', 'blocked']);
export const progress = z.enum([...status.options, 'running', 'interrupted']);

/** Where in the plan a check stopped. */
const place = z.object({
  /** For a step of a script, which may stand in another file than the plan. */
  file: text.optional(),
  line: number,
  /** The text of that line, and of those that continue it. */
  source: text.optional(),
  step: text.optional(),
  /** Counts from 1, warm-up included. Absent in `setup`. */
  cycle: number.optional(),
});

/** What a step waited for and saw, with the milliseconds since its start. */
export const callLog = z.array(z.object({ atMs: number, message: text }));

export const check = z.object({
  name: text,
  status,
  stage: text,
  reason: text,
  /** What kind of failure ended the launch or a step. */
  code: text.optional(),
  /** Advice beside a result that is right without it. */
  warning: z.literal(true).optional(),
  /** The plan did not ask for it, and the app or the host offers no way to check it. */
  notMeasured: z.literal(true).optional(),
  /** It is a finding that this entry under the plan's `allow` accepts. */
  allowed: z.object({ because: text, line: number }).optional(),
  /** How much was found, which `upTo` under `allow` is held to. */
  found: z.object({ value: number, unit: text }).optional(),
  place: place.optional(),
  /** In a pass with several, the launch that it comes from. Counts from 1, one that is not counted included. */
  launch: number.optional(),
  callLog: callLog.optional(),
  // Files, relative to the result folder.
  picture: text.optional(),
  baseline: text.optional(),
  diff: text.optional(),
  log: text.optional(),
  crashReport: text.optional(),
  marks: text.optional(),
  trace: text.optional(),
});

const tally = z.object({ requested: number, completed: number });

const passRecord = z.object({
  name: text,
  durationMs: number,
  /** The part of it that the measured cycles took. */
  measuredMs: number.optional(),
  /** Those that are counted. Absent for a pass that has one launch, in a fresh home, and steps. */
  launches: tally.optional(),
  /** Those launches shared one home, after a first whose samples and cycles count as warm-up. */
  home: z.literal('kept').optional(),
  /** Both are totals over the launches. */
  warmup: tally,
  cycles: tally,
  /** A fault was planted in the app, so its scenario can pass although this fell short. */
  mayEndEarly: z.literal(true).optional(),
  /** The app's other processes, as the cycles ended. */
  helpers: texts,
  /** With `--trace`, the file that has its last steps. */
  trace: text.optional(),
});

const scenarioResult = z.object({ name: text, status: progress, checks: z.array(check), passes: z.array(passRecord) });

export const leftOut = z.object({ scenario: text, what: text, reason: text });
/** `failed`: a change could not be undone. `blocked`: only a part of the rig broke. */
export const cleanup = z.object({ status: z.enum([...status.options, 'pending']), errors: texts });

/** Counts from 1. */
const shard = z.object({ index: z.int().min(1), total: z.int().min(1).max(mostShards) });

export const scenariosFile = z.object({
  schemaVersion,
  runId,
  status: progress,
  plan: text,
  shard: shard.optional(),
  startedAt: text,
  finishedAt: text.optional(),
  /** Checks of the run as a whole: its prerequisites, the app's identity, and that the app stayed the same. */
  checks: z.array(check),
  scenarios: z.array(scenarioResult),
  leftOut: z.array(leftOut),
  /** What a person must still check. */
  manual: z.array(z.object({ scenario: text.optional(), what: text, status: z.literal('not verified') })),
  cleanup,
});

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

/** `toolchain` has compilers and linkers, as far as the file names them. */
const executableRecord = z.object({ path: text, sha256: text, bytes: number, toolchain: texts });

export const environmentFile = z.object({
  schemaVersion,
  runId,
  rig: z.object({ version: text, node: text }),
  os: z.object({ platform: text, name: text.optional(), kernel: text, architecture: text }),
  /** `tag` tells hosts apart, and is too short to give a name away. */
  hardware: z.object({ tag: text, cpu: text, cores: number, memoryBytes: number }),
  /** The one-minute load average. */
  load: z.object({ start: number, end: number.optional() }),
  display: text.optional(),
  tools: named,
  app: z
    .object({
      name: text,
      /** What was started. */
      launcher: executableRecord,
      /** What owned the windows: the same file, unless the launcher is a wrapper. */
      executable: executableRecord.optional(),
      identity: named,
      debuggable: flag.optional(),
      /** Present when a re-signed copy ran in the app's place. */
      lostEntitlements: texts.optional(),
    })
    .optional(),
  plan: z.object({ file: text, sha256: text }),
  seededHome: z.object({ sha256: text }).nullable(),
  notIsolated: texts,
});

export type Place = z.infer<typeof place>;
export type Check = z.infer<typeof check>;

declare const isJudged: unique symbol;

/** A check before it is given to a stage. Only `rig/checks/verdict.ts` can make one that has passed. */
export type Verdict = Omit<Check, 'stage' | 'status'> &
  ({ status: 'failed' | 'blocked' } | { status: 'passed'; [isJudged]: true });
export type StagedVerdict = Verdict & Pick<Check, 'stage'>;

export type PassRecord = z.infer<typeof passRecord>;
export type ScenarioResult = z.infer<typeof scenarioResult>;
/** The same while it is being made. */
export type ScenarioOutcome = Omit<ScenarioResult, 'checks'> & { checks: StagedVerdict[] };
export type Shard = z.infer<typeof shard>;
export type LeftOut = z.infer<typeof leftOut>;
export type ScenariosFile = z.infer<typeof scenariosFile>;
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
export type ExecutableRecord = z.infer<typeof executableRecord>;
export type EnvironmentFile = z.infer<typeof environmentFile>;

export interface RunResult {
  scenarios: ScenariosFile;
  metrics: MetricsFile;
  environment: EnvironmentFile;
}

export type RunEvent =
  | { type: 'run-started' }
  | { type: 'pass-started'; scenario: string; pass: PassRecord }
  | { type: 'cycle-finished'; scenario: string; pass: PassRecord }
  | { type: 'pass-finished'; scenario: string }
  | { type: 'scenario-finished'; scenario: ScenarioResult }
  | { type: 'run-finished' };

/** A view of a run. `result` gives all that is known so far, safe to publish. */
export type Reporter = (event: RunEvent, result: () => RunResult) => void;
