import type { Statistic } from '../base/statistics.js';
import type { DeclaredMark, MarkTest } from './marks.js';
import type { Unit } from './measures.js';
import type { PerPlatform, PlatformName } from './platform.js';
import type { Script } from './script.js';
import type { WindowSelector } from './selectors.js';
import type { PlanStep, Step } from './steps.js';
import type { TextTest } from './text.js';

export const appearances = ['light', 'dark', 'high-contrast', 'reduced-transparency'] as const;
export type Appearance = (typeof appearances)[number];

export const homes = ['fresh', 'kept'] as const;

/** Statistics that have a lower limit. Every other has an upper one. */
const lowerBounds = ['min', 'minRate'] as const;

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
  /** A limit that the plan writes must be judged, so what cannot be is blocked. */
  writes: { heapPerCycle: boolean; heapTotal: boolean };
  /** Without it, the limit depends on the number of cycles. */
  footprintPerCycle?: number;
  cooldown: number;
  /** Whether a tool that looks for unreachable blocks runs too, where there is one. */
  leaks: boolean;
  timeout: number;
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

/** An entry under `allow`. */
export interface Allowance {
  line: number;
  check: string;
  /** The finding must say this, and be no larger than that. */
  text?: TextTest;
  upTo?: { value: number; unit: string };
  because: string;
}

export interface Scenario {
  /** That of a variant is `scenario/variant`. */
  name: string;
  writtenName: string;
  line: number;
  /** Where the scenario and its variant wrote their `args`, `env` and `load`, for messages. */
  settings: { path: Path; written: object }[];
  /** False for one that only runs commands, and so needs no app or display. */
  hasApp: boolean;
  /** How many launches of the timing pass are counted. */
  launches: number;
  /** With `kept`, those launches share one home, after a first that is not counted. */
  home: (typeof homes)[number];
  /** Whether each effect is waited for until it is drawn. */
  frames: boolean;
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
  /** Both are for each launch, and 0 in a scenario without steps. */
  warmup: number;
  cycles: number;
  setup: PlanStep[];
  steps: PlanStep[];
  /** Functions in the place of those two lists, which are then empty. */
  scripts: { setup?: Script; steps?: Script };
  /** Whether Tab is to reach every control. An `audit` in a list asks for that by itself. */
  keyboardNavigation: boolean;
  budgets: Budget[];
  /** Its own entries, and then the plan's. */
  allow: Allowance[];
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
  /** Of the display, on Linux. */
  scale?: number;
  // The rest matters only on macOS.
  copy: boolean;
  conflicts: string[];
  /** The absolute path of a property list, or its contents. */
  defaults?: string | Record<string, DefaultsValue>;
}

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

/** An app, with all that it takes to launch it and to tell its windows. */
export interface AppUnderTest {
  /** What its paths are relative to. */
  directory: string;
  app: AppSettings;
  identity: IdentitySettings;
  windows: Record<string, WindowSelector>;
  /** For each window that may turn up at any time, the step that closes it. */
  dismiss: (Step & { in: string })[];
}

export interface Plan extends AppUnderTest {
  /** As the user named it, for messages. */
  file: string;
  lines: string[];
  /** What a person must still check. */
  manual: string[];
  scenarios: Scenario[];
  /** Whether the user's own code runs on the event loop that takes the times. */
  sharesProcess?: boolean;
}

export const hasCycles = ({ steps, scripts }: Scenario): boolean => steps.length > 0 || scripts.steps !== undefined;

/** What such a scenario will do is not known before it runs, so its launch provides for any step. */
export const isScripted = ({ scripts }: Scenario): boolean => (scripts.setup ?? scripts.steps) !== undefined;

/** Its steps as lists. Those of a script are the ones that have been noted so far. */
export const knownSteps = ({ setup, steps, scripts }: Scenario): Pick<Scenario, 'setup' | 'steps'> => ({
  setup: scripts.setup ? [...scripts.setup.noted.values()] : setup,
  steps: scripts.steps ? [...scripts.steps.noted.values()] : steps,
});

export const budgetName = ({ measure, statistic }: Budget): string => `${measure} ${statistic} budget`;

export type Path = readonly PropertyKey[];

/** `leaks` takes a minute for each gigabyte of heap. */
export const usualToolLimit = 600_000;

export const usualTotalGrowth = { percent: 5, bytes: 10 * 1024 ** 2 };
