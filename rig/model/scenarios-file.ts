// The format of scenarios.json.
import * as z from 'zod';
import { number, runId, schemaVersion, text, texts } from './stored-values.js';

export const mostShards = 1000;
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

export type Place = z.infer<typeof place>;
export type Check = z.infer<typeof check>;
export type PassRecord = z.infer<typeof passRecord>;
export type ScenarioResult = z.infer<typeof scenarioResult>;
export type Shard = z.infer<typeof shard>;
export type LeftOut = z.infer<typeof leftOut>;
export type ScenariosFile = z.infer<typeof scenariosFile>;
