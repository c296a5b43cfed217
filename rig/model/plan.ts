import type { Statistic } from '../base/statistics.js';
import type { Rect, Size } from './geometry.js';

import type { Chord } from './keys.js';
import type { ElementSelector, Range, WindowSelector } from './selectors.js';
import type { TextTest } from './text.js';

export type PlatformName = 'macos' | 'linux';

export interface FileWrite {
  path: string;
  mode: 'create' | 'append' | 'replace' | 'delete';
  text?: string;
  /** A fixture, relative to the plan. */
  from?: string;
  /** How many files to make, which `${index}` tells apart. */
  count?: number;
  modified?: Date;
}

export interface Expectation {
  kind: 'expect';
  window?: string;
  element?: ElementSelector;
  file?: { path: string; text?: TextTest };
  /** Of the file or the elements, or else of the windows: those of that name, or all. */
  count?: Range;
  /** How long it must hold. Without this, it is awaited. */
  duration?: number;
}

export interface Screenshot {
  kind: 'screenshot';
  name: string;
  /** `tolerance` is the share of pixels that may differ. */
  baseline?: { tolerance: number; masks: (ElementSelector | Rect)[] };
}

export const auditRules = ['unnamed', 'ambiguous', 'unreachable'] as const;

export interface Audit {
  kind: 'audit';
  rules: (typeof auditRules)[number][];
  allow: ElementSelector[];
}

export const appearances = ['light', 'dark', 'high-contrast', 'reduced-transparency'] as const;
export type Appearance = (typeof appearances)[number];

export type Input =
  | { kind: 'press'; chord: Chord }
  | { kind: 'type'; text: string; into?: ElementSelector; append: boolean }
  | { kind: 'click' | 'invoke' | 'statusItem'; target: ElementSelector }
  | { kind: 'url'; url: string }
  | { kind: 'menu'; path: TextTest[] }
  | { kind: 'resize'; size: Size }
  | { kind: 'write'; files: FileWrite[] }
  | { kind: 'run'; command: string[]; status: number; output?: TextTest };

export type Action =
  | Input
  | Expectation
  | Screenshot
  | Audit
  | { kind: 'idle'; duration: number }
  | { kind: 'repeat'; times: number; steps: Step[] };

/** The actions that take no effects. */
export const nonInputs: readonly string[] = ['expect', 'screenshot', 'audit', 'idle', 'repeat'];

export const windowEffects = ['opens', 'closes'] as const;
export const elementEffects = ['shows', 'hides', 'focuses', 'changes'] as const;

export type WindowEffect = { kind: (typeof windowEffects)[number]; window: string };
export type ElementEffect = { kind: (typeof elementEffects)[number]; element: ElementSelector };
export type MarkEffect = { kind: 'mark'; mark: MarkTest };
export type Effect = WindowEffect | ElementEffect | MarkEffect;

/** The line that an app must report. Quotes matter in its fields, since JSON has types. */
export interface MarkTest {
  name: string;
  fields: Record<string, { test: TextTest; quoted: boolean }>;
}

export interface DeclaredMark {
  name: string;
  kind: 'duration' | 'gauge' | 'counter';
  boundary: string;
  perCycle: { min: number; max: number };
  better: 'lower' | 'higher';
  timeout: number;
}

export type Unit = 'ms' | '%' | '/s' | '';

/** Statistics that have a lower limit. Every other has an upper one. */
const lowerBounds = ['min', 'minRate'] as const;

export interface Step {
  line: number;
  action: Action;
  effects: Effect[];
  measure?: string;
  in?: string;
  timeout: number;
  platform?: PlatformName[];
}

export interface Budget {
  line: number;
  measureLine: number;
  measure: string;
  statistic: Statistic | (typeof lowerBounds)[number];
  limit: number;
  unit: Unit;
}

export interface MemorySettings {
  heapPerCycle: number;
  /** Growth over either fails. */
  heapTotal: { percent?: number; bytes?: number };
  cooldown: number;
}

export interface DeclaredInterval {
  name: string;
  subsystem?: string;
  perCycle: number;
}

export interface ProfilerSettings {
  /** The name of its pass. */
  name: string;
  source: 'cpu' | 'signposts' | 'hitches' | 'hangs' | 'swiftui' | 'allocations' | { template: string; table: string };
  platform?: PlatformName[];
  /** The scenario's, if absent. */
  cycles?: number;
  disk: number;
  deadlines: { start: number; save: number; export: number };
  intervals: DeclaredInterval[];
  /** Budgets, in ms/s and ms. `--calibrate` takes them away. */
  hitchRatio?: number;
  hangLimit?: { milliseconds: number; isDefault: boolean };
}

export interface Scenario {
  /** That of a variant is `scenario/variant`. */
  name: string;
  writtenName: string;
  line: number;
  /** Where the scenario and its variant wrote their `args`, `env` and `load`, for messages. */
  settings: { path: Path; written: object }[];
  /** False for one that only runs commands, and so needs no app or display. */
  launches: boolean;
  load?: string[];
  appearance?: Appearance;
  /** With `app`, the plan's own `args` or `env` bring the appearance about, and the rig only checks it. */
  appearanceBy: 'rig' | 'app';
  manual: string[];
  marks: DeclaredMark[];
  platform?: PlatformName[];
  args: string[];
  env: Record<string, string>;
  /** Each list advances with the cycle; a single value is a list of one. */
  vars: Record<string, string[]>;
  warmup: number;
  cycles: number;
  setup: Step[];
  steps: Step[];
  budgets: Budget[];
  /** The passes. Only `--pass` turns the timing pass off. */
  timing: boolean;
  memory?: MemorySettings;
  profilers: ProfilerSettings[];
}

export type DefaultsValue = string | number | bigint | boolean | DefaultsValue[] | { [key: string]: DefaultsValue };

export interface AppSettings {
  path: PerPlatform<string>;
  args: string[];
  env: Record<string, string>;
  /** An absolute path. */
  home?: string;
  ready?: { window?: string; statusItem?: true; mark?: MarkTest };
  timeout: number;
  // The rest matters only on macOS.
  copy: boolean;
  conflicts: string[];
  /** The absolute path of a property list, or its contents. */
  defaults?: string | Record<string, DefaultsValue>;
}

export type PerPlatform<T> = Partial<Record<PlatformName, T>>;

export interface IdentitySettings {
  manifest: PerPlatform<string>;
  commands: { run: PerPlatform<string[]>; match: RegExp; timeout: number }[];
  /** Where the app's fields are, if not under their own names. */
  fields: [field: string, places: string[]][];
  require: string[];
  agree: string[][];
  expect: [field: string, value: TextTest][];
  signature: boolean;
  architectures: PerPlatform<string[]>;
}

export interface Plan {
  /** As the user named it, for messages. */
  file: string;
  directory: string;
  lines: string[];
  app: AppSettings;
  identity: IdentitySettings;
  /** What a person must still check. */
  manual: string[];
  windows: Record<string, WindowSelector>;
  scenarios: Scenario[];
}

export const appliesTo = (part: { platform?: PlatformName[] }, platform: PlatformName): boolean =>
  part.platform?.includes(platform) ?? true;

/** Every step that `keep` accepts, those inside `repeat` included. */
export const allSteps = (steps: readonly Step[], keep = (_: Step): boolean => true): Step[] =>
  steps
    .filter(keep)
    .flatMap((step) => [step, ...(step.action.kind === 'repeat' ? allSteps(step.action.steps, keep) : [])]);

export const stepsOf = ({ setup, steps }: Pick<Scenario, 'setup' | 'steps'>, platform?: PlatformName): Step[] =>
  allSteps([...setup, ...steps], (step) => !platform || appliesTo(step, platform));

export const budgetName = ({ measure, statistic }: Budget): string => `${measure} ${statistic} budget`;

/** How many of the steps that `wanted` accepts run in one go through `steps`. */
export function timesRun(steps: readonly Step[], platform: PlatformName, wanted: (step: Step) => boolean): number {
  const times = (step: Step): number =>
    step.action.kind === 'repeat'
      ? step.action.times * timesRun(step.action.steps, platform, wanted)
      : Number(wanted(step));
  return steps.filter((step) => appliesTo(step, platform)).reduce((sum, step) => sum + times(step), 0);
}

export type Path = readonly PropertyKey[];

export const usualTotalGrowth = { percent: 5, bytes: 10 * 1024 ** 2 };
