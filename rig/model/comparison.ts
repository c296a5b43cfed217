// The format of comparison.json.
import * as z from 'zod';
import { environmentFile } from './environment-file.js';
import { weightUnit } from './metrics-file.js';
import { check, cleanup, leftOut, type PassRecord, progress } from './scenarios-file.js';
import { number, schemaVersion, text } from './stored-values.js';

export const builds = ['before', 'after'] as const;
export type Build = (typeof builds)[number];

export const verdicts = ['regressed', 'improved', 'unchanged', 'inconclusive'] as const;

const build = z.enum(builds);
const maybe = number.nullable();
const range = z.tuple([number, number]).nullable();

/** What is not known yet is null, as is a percentage of nothing. */
const comparedMetric = z.object({
  scenario: text,
  name: text,
  verdict: z.enum(verdicts),
  changePercent: maybe,
  /** In percent. */
  interval: range,
  /** Whether the verdict counts towards the status: the plan asks for one, or it has regressed or probably has. */
  decides: z.boolean(),
  /** Every metric has this, but for some in the results of earlier releases. */
  failsIfRegressed: z.literal(true).optional(),
  pairs: number,
  better: z.enum(['lower', 'higher']),
  boundary: text,
  /** Of all the figures below. `before` and `after` are medians of the launches. */
  unit: text,
  before: maybe,
  after: maybe,
  change: maybe,
  changeInterval: range,
  /** That of both intervals, in percent. */
  confidence: maybe,
  threshold: maybe,
  detectable: maybe,
  /** For an inconclusive one. */
  pairsNeeded: maybe,
});

const launchRecord = z.object({
  /** From 1, over the whole comparison. */
  order: number,
  scenario: text,
  pass: text,
  pair: number,
  build,
  startedAt: text,
  durationMs: number,
  /** The host's one-minute load average. */
  load: number,
  complete: z.boolean(),
  /** What the launch counts as, by metric. */
  values: z.record(text, number),
  warmup: z.record(text, z.array(number)),
  samples: z.record(text, z.array(number)),
});

const gain = z.object({ name: text, before: number, after: number });

/** Classes or block sizes that gained: in bytes a cycle, and in bytes after the warm-up. */
const memoryChange = z.object({ scenario: text, growing: z.array(gain), held: z.array(gain) });

/** Weights are a function's own, for one cycle. `stacks` are files of folded stacks, each of `cycles` cycles. */
const cpuChange = z.object({
  scenario: text,
  weightUnit,
  cycles: number,
  functions: z.array(gain),
  /** Of all processes. */
  total: z.object({ before: number, after: number }).nullable(),
  /** The time that regressed by most, and by how much in a cycle. */
  regression: z.object({ name: text, msPerCycle: number }).optional(),
  stacks: z.object({ before: text, after: text }),
  /** The files that those are the sums of, one for each launch. */
  launchStacks: z.object({ before: z.array(text), after: z.array(text) }),
});

const failure = check.extend({ scenario: text.optional(), build: build.optional() });

export const comparisonFile = z.object({
  schemaVersion,
  status: z.enum([...progress.options, 'inconclusive']),
  /** The most that any metric has. */
  pairs: number,
  plan: text,
  startedAt: text,
  finishedAt: text.optional(),
  thresholdPercent: number,
  looks: z.array(number),
  /** Whether `--max-time` ended it. */
  outOfTime: z.boolean(),
  metrics: z.array(comparedMetric),
  memory: z.array(memoryChange),
  cpu: z.array(cpuChange),
  /** Those that did not pass, were not measured or are allowed, and warnings. Each is there once for a build. */
  checks: z.array(failure),
  leftOut: z.array(leftOut),
  cleanup,
  builds: z.object({ before: environmentFile, after: environmentFile }),
  launches: z.array(launchRecord),
});

export type ComparedMetric = z.infer<typeof comparedMetric>;
export type LaunchRecord = z.infer<typeof launchRecord>;
export type Gain = z.infer<typeof gain>;
export type MemoryChange = z.infer<typeof memoryChange>;
export type CpuChange = z.infer<typeof cpuChange>;
export type Comparison = z.infer<typeof comparisonFile>;

export type ComparisonEvent =
  | { type: 'comparison-started' | 'look-taken' | 'comparison-finished' }
  | { type: 'launch-started'; scenario: string; build: Build; pair: number; pass: PassRecord };

/** A view of a comparison. `comparison` gives all that is known so far, safe to publish. */
export type ComparisonReporter = (event: ComparisonEvent, comparison: () => Comparison) => void;
