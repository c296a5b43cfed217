// The methods of an app as a script sees them. The steps' come from the registry, so that the two cannot drift.
import type { WrittenEffects } from '../effects/registry.js';
import type { PlatformName } from '../model/platform.js';
import type { ElementDefinition, OneOrMany, Reads } from '../schema/written.js';
import type { ElementState, ElementTree, WindowState } from '../steps/queries.js';
import type { RegisteredStep } from '../steps/registry.js';

export interface Effects extends WrittenEffects {
  settle?: boolean;
}

export interface QueryOptions {
  /** The name of the window that it is about. */
  in?: string;
  /** Such as `10s`. The default is 5 s. */
  timeout?: string;
}

export interface StepOptions extends QueryOptions {
  /** Times the step under this name. */
  measure?: string;
  platform?: OneOrMany<PlatformName>;
}

type Written<Schema> = Schema extends Reads<infer Value, unknown> ? Value : never;

type OptionsOf<Module extends RegisteredStep> = StepOptions &
  (Module extends { prepare: unknown } ? Effects : unknown) & {
    [Key in Exclude<keyof Module['keys'], Module['kind']>]?: Written<Module['keys'][Key]>;
  };

/** Where a plan writes only `true`, a script may leave the value out. */
type Method<Value, Options> = [Extract<Value, boolean>, true] extends [true, Extract<Value, boolean>]
  ? (value?: Value, options?: Options) => Promise<void>
  : (value: Value, options?: Options) => Promise<void>;

export type StepMethods = {
  [Module in RegisteredStep as Module['kind']]: Method<
    Written<Module['keys'][Module['kind'] & keyof Module['keys']]>,
    OptionsOf<Module>
  >;
};

/** A running app. Await each call: a step that fails rejects, and ends the session. */
export interface App extends StepMethods {
  /** The app's fresh home folder. */
  readonly home: string;
  /** Waits until the selector matches exactly one element, and reads it. */
  read(selector: ElementDefinition, options?: QueryOptions): Promise<ElementState>;
  /** The same, with all that shows inside it. */
  tree(selector: ElementDefinition, options?: QueryOptions): Promise<ElementTree>;
  /** How many elements match now. */
  count(selector: ElementDefinition, options?: QueryOptions): Promise<number>;
  /** The app's windows, less its menus and tooltips. */
  windows(): Promise<WindowState[]>;
}

/** `cycle` counts from 1, warm-up included, and is 0 in `setup`. */
export type ScriptFunction = (app: App, moment: { cycle: number }) => unknown;
