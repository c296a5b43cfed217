// A plan as a program writes it. Durations, sizes and limits are text with a unit, such as `200ms`.

import type { Size } from '../model/geometry.js';
import type { Appearance, Audit, DeclaredMark, FileWrite, PlatformName } from '../model/plan.js';

type Scalar = string | number | boolean;
type OneOrMany<T> = T | readonly T[];
type PerPlatform<T> = T | Partial<Record<PlatformName, T>>;
type Range = { min?: number; max?: number };
type Command = OneOrMany<Scalar>;
type MarkTest = string | { name: string; [field: string]: Scalar };

export interface ElementDefinition {
  role?: string;
  name?: Scalar;
  id?: Scalar;
  text?: Scalar;
  value?: Scalar;
  focused?: boolean;
  editable?: boolean;
  within?: ElementDefinition;
  nth?: number;
}

export interface StepDefinition {
  press?: string;
  type?: Scalar;
  into?: ElementDefinition;
  append?: boolean;
  click?: ElementDefinition;
  invoke?: ElementDefinition;
  menu?: OneOrMany<string>;
  statusItem?: true | ElementDefinition;
  url?: string;
  resize?: string | Size;
  run?: Command;
  status?: number;
  output?: Scalar;
  write?: OneOrMany<Partial<Omit<FileWrite, 'modified'>> & { path: string; modified?: string }>;
  idle?: string;
  expect?: ElementDefinition & {
    window?: string;
    windows?: number | Range;
    file?: string;
    count?: number | Range;
    absent?: boolean;
    for?: string;
  };
  for?: string;
  screenshot?: string;
  baseline?: boolean | { tolerance?: string; masks?: OneOrMany<ElementDefinition | (Size & { x: number; y: number })> };
  audit?: true | string | { rules?: OneOrMany<Audit['rules'][number]>; allow?: OneOrMany<ElementDefinition> };
  repeat?: number;
  steps?: readonly StepDefinition[];
  opens?: string;
  closes?: string;
  shows?: ElementDefinition;
  hides?: ElementDefinition;
  focuses?: ElementDefinition;
  changes?: ElementDefinition;
  mark?: MarkTest;
  measure?: string;
  in?: string;
  timeout?: string;
  platform?: OneOrMany<PlatformName>;
}

export interface VariantDefinition {
  args?: readonly Scalar[];
  env?: Record<string, Scalar>;
  vars?: Record<string, OneOrMany<Scalar>>;
  platform?: OneOrMany<PlatformName>;
  appearance?: Appearance;
  appearanceBy?: 'rig' | 'app';
  load?: Command;
  marks?: Record<
    string,
    Pick<DeclaredMark, 'kind' | 'boundary'> & {
      perCycle?: number | 'any' | Range;
      better?: DeclaredMark['better'];
      timeout?: string;
    }
  >;
  budgets?: Record<string, Partial<Record<'p50' | 'p95' | 'p99' | 'max' | 'min' | 'minRate', string | number>>>;
}

export interface ScenarioDefinition extends VariantDefinition {
  steps: readonly StepDefinition[];
  setup?: readonly StepDefinition[];
  warmup?: number;
  cycles?: number;
  launch?: true;
  manual?: OneOrMany<string>;
  variants?: Record<string, VariantDefinition>;
  memory?: boolean | Partial<Record<'heapPerCycle' | 'heapTotal' | 'cooldown', string>>;
  profilers?: OneOrMany<string | Record<string, unknown>>;
}

export interface PlanDefinition {
  $schema?: string;
  app?: {
    path?: PerPlatform<string>;
    args?: readonly Scalar[];
    env?: Record<string, Scalar>;
    home?: string;
    ready?: { window: string } | { statusItem: true } | { mark: MarkTest };
    timeout?: string;
    copy?: boolean;
    conflicts?: OneOrMany<string>;
    defaults?: string | Record<string, unknown>;
  };
  identity?: {
    manifest?: PerPlatform<string>;
    commands?: OneOrMany<{ run: PerPlatform<Command>; match: string; timeout?: string }>;
    fields?: Record<string, OneOrMany<string>>;
    require?: OneOrMany<string>;
    agree?: OneOrMany<OneOrMany<string>>;
    expect?: Record<string, Scalar>;
    signature?: boolean;
    architectures?: PerPlatform<OneOrMany<'arm64' | 'x86_64'>>;
  };
  manual?: OneOrMany<string>;
  windows?: Record<string, { title?: string; has?: ElementDefinition; width?: Range; height?: Range }>;
  scenarios?: Record<string, ScenarioDefinition>;
}
