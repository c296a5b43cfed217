// A plan as a program writes it. Durations, sizes and limits are text with a unit, such as `200ms`.

import type { DeclaredMark } from '../model/marks.js';
import type { Appearance } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { MarkDefinition } from '../schema/marks.js';
import type { ElementDefinition, OneOrMany, Scalar, TextMatch, WrittenRange } from '../schema/written.js';
import type { Effects, ScriptFunction, StepOptions } from '../script/methods.js';
import type { WrittenActions } from '../steps/registry.js';

type PerPlatform<T> = T | Partial<Record<PlatformName, T>>;
type Command = OneOrMany<Scalar>;

export interface StepDefinition extends WrittenActions, Effects, StepOptions {
  repeat?: number;
  steps?: readonly StepDefinition[];
}

/** Accepts a finding. `check` is its name in the results. */
export interface AllowDefinition {
  check: string;
  text?: TextMatch;
  upTo?: string | number;
  because: string;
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
      perCycle?: number | 'any' | WrittenRange;
      better?: DeclaredMark['better'];
      timeout?: string;
    }
  >;
  budgets?: Record<string, Partial<Record<'p50' | 'p95' | 'p99' | 'max' | 'min' | 'minRate', string | number>>>;
}

export interface ScenarioDefinition extends VariantDefinition {
  /** One cycle, as a list or as a function. May be left out with `launches`. */
  steps?: readonly StepDefinition[] | ScriptFunction;
  setup?: readonly StepDefinition[] | ScriptFunction;
  /** On macOS, lets Tab reach every control. A function needs it for `audit`. */
  keyboardNavigation?: boolean;
  warmup?: number;
  cycles?: number;
  launch?: true;
  launches?: number;
  home?: 'fresh' | 'kept';
  frames?: boolean;
  manual?: OneOrMany<string>;
  allow?: OneOrMany<AllowDefinition>;
  variants?: Record<string, VariantDefinition>;
  memory?:
    | boolean
    | Partial<
        Record<'heapPerCycle' | 'heapTotal' | 'footprintPerCycle' | 'cooldown' | 'timeout', string> & { leaks: boolean }
      >;
  profilers?: OneOrMany<string | Record<string, unknown>>;
}

export interface PlanDefinition {
  $schema?: string;
  app?: {
    path?: PerPlatform<string>;
    args?: readonly Scalar[];
    env?: Record<string, Scalar>;
    home?: string;
    ready?: { window: string } | { statusItem: true } | { mark: MarkDefinition };
    timeout?: string;
    scale?: number;
    copy?: boolean;
    conflicts?: OneOrMany<string>;
    defaults?: string | Record<string, unknown>;
  };
  identity?: {
    manifest?: PerPlatform<string>;
    commands?: OneOrMany<{ run: PerPlatform<Command>; match: string | RegExp; timeout?: string }>;
    fields?: Record<string, OneOrMany<string>>;
    require?: OneOrMany<string>;
    agree?: OneOrMany<OneOrMany<string>>;
    expect?: Record<string, TextMatch>;
    signature?: boolean;
    architectures?: PerPlatform<OneOrMany<'arm64' | 'x86_64'>>;
  };
  manual?: OneOrMany<string>;
  allow?: OneOrMany<AllowDefinition>;
  windows?: Record<
    string,
    { title?: string | RegExp; has?: ElementDefinition; width?: WrittenRange; height?: WrittenRange }
  >;
  dismiss?: OneOrMany<{ window: string } & Pick<StepDefinition, 'press' | 'click' | 'invoke' | 'timeout' | 'platform'>>;
  scenarios?: Record<string, ScenarioDefinition>;
}
