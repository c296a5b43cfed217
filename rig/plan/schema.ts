import * as z from 'zod';
import { quote } from '../base/words.js';
import { effectRegistry } from '../effects/registry.js';
import { appearances, homes } from '../model/plan.js';
import type { RemoteScript } from '../model/script.js';
import { markTest } from '../schema/marks.js';
import type { Problem } from '../schema/problems.js';
import { isScript } from '../schema/program-value.js';
import { elementSelector, windowSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { LocatedYaml } from '../schema/yaml.js';
import type { ScriptFunction } from '../script/methods.js';
import { registry } from '../steps/registry.js';
import { allow } from './allow-schema.js';
import { defaults } from './defaults.js';
import { dismiss } from './dismiss-schema.js';
import { memory, profilers } from './evidence-schema.js';
import { identity } from './identity-schema.js';
import { steps, type WrittenStep, writtenStep } from './step-schema.js';
import { budgets, marks } from './workload-schema.js';

const args = values.list(values.text).default([]);
const env = values.record(z.string().regex(/^[^=\0]+$/), values.text).default({});
const manual = values.oneOrMany(values.name).default([]);
const mostVariants = 100;
const mostLaunches = 1000;

function readScale(typed: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([x×%])?$/i.exec(typed.trim()) ?? [];
  const scale = Number(amount) / (unit === '%' ? 100 : 1);
  if (scale >= 1 && scale <= 3) return scale;
  throw new Error(`${quote(typed)} is not a scale from 1 to 3. Write it like 2, 1.5 or 150%.`);
}

/** What a variant adds to its scenario. */
const conditions = {
  args,
  env,
  vars: values.record(z.string(), values.oneOrMany(values.text)).default({}),
  platform: values.oneOrMany(values.platformName).optional(),
  appearance: values.choice('appearance', appearances).optional(),
  appearanceBy: values.choice('means', ['rig', 'app']).optional(),
  load: values.command.optional(),
  marks: marks.default({}),
  budgets: budgets.default({}),
};

const variants = values.onDemand(() =>
  values
    .record(
      values.name,
      z.preprocess((value) => value ?? {}, values.fields(conditions)),
    )
    .refine((all) => Object.keys(all).length > 0, '"variants" names none, so the scenario would not run.')
    .refine((all) => Object.keys(all).length <= mostVariants, `A scenario has at most ${mostVariants} variants.`),
);

type Part = WrittenStep[] | ScriptFunction | RemoteScript;

const orFunction = (list: z.ZodType<WrittenStep[]>): z.ZodType<Part> =>
  values.byShape((value) => (isScript(value) ? z.custom<Part>() : list));

const scenarioKeys = values.fields({
  ...conditions,
  manual,
  allow: allow.optional(),
  launch: values.onlyTrue.optional(),
  launches: values.wholeNumber(1, mostLaunches).optional(),
  home: values.choice('home', homes).default('fresh'),
  frames: values.flag.default(true),
  variants: variants.optional(),
  warmup: values.wholeNumber(0, values.mostCycles).optional(),
  cycles: values.wholeNumber(1, values.mostCycles).optional(),
  keyboardNavigation: values.flag.default(false),
  setup: orFunction(values.list(writtenStep)).default([]),
  steps: orFunction(steps).optional(),
  memory: memory.optional(),
  profilers: profilers.default([]),
});

export const scenario = scenarioKeys.superRefine((written, context) => {
  if (written.steps) return;
  const refuse = (key: string, message: string): void => context.addIssue({ code: 'custom', path: [key], message });
  if (written.launches === undefined)
    return refuse('steps', '"steps" is missing. To time only the start-up, add "launches: 20".');
  for (const key of ['warmup', 'cycles'] as const)
    if (written[key] !== undefined)
      refuse(key, `${quote(key)} counts rounds of "steps", and there are none. Launches are counted by "launches".`);
}, values.oncePartsAreValid);

const elementEffects = effectRegistry.filter(({ value }) => value === elementSelector).map(({ kind }) => kind);

export const planSchema = values
  .fields({
    $schema: values.text.optional(),
    app: values
      .fields({
        path: values.perPlatform(values.path).default({}),
        args,
        env,
        home: values.path.optional(),
        ready: values
          .fields({
            window: values.name.optional(),
            mark: markTest.optional(),
            statusItem: values.onlyTrue.optional(),
          })
          .refine((ready) => Object.keys(ready).length === 1, {
            message: '"ready" is { window: NAME }, { statusItem: true } or { mark: NAME }.',
            ...values.oncePartsAreValid,
          })
          .optional(),
        scale: values.scalar(readScale, { type: ['number', 'string'] }).optional(),
        copy: values.flag.default(false),
        conflicts: values.oneOrMany(values.name).default([]),
        defaults: defaults.optional(),
        timeout: values.milliseconds.default(30_000),
      })
      .prefault({}),
    windows: values.record(z.string(), windowSelector).default({}),
    dismiss: dismiss.optional(),
    identity: identity.optional(),
    allow: allow.optional(),
    manual,
    scenarios: values.record(values.name, scenario).default({}),
  })
  .refine(({ scenarios, identity }) => Object.keys(scenarios).length > 0 || identity, {
    message: 'The plan has no scenario, so it checks nothing.',
    path: ['scenarios'],
    ...values.oncePartsAreValid,
  });

export type WrittenPlan = z.output<typeof planSchema>;

const shapes: Record<string, string> = {
  string: 'a single value (quote it if it starts with { or [)',
  array: 'a list, such as [a, b] or lines that start with a dash',
};

const selector = '{ role: button, name: Save }';

const selectorKeys = registry.flatMap(({ keys }) => Object.keys(keys).filter((key) => keys[key] === elementSelector));

/** What each mapping looks like, by its key. */
const examples = new Map(
  Object.entries({
    app: '{ path: build/notes }',
    env: '{ NAME: value }',
    ready: '{ window: main }',
    identity: '{ manifest: manifest.json, require: [version] }',
    width: '{ min: 200, max: 400 }',
    height: '{ min: 200, max: 400 }',
    budgets: '{ open: { p95: 200ms } }',
    marks: '{ frame: { kind: duration, boundary: … } }',
    variants: '{ small: { vars: { rows: 100 } } }',
    windows: '{ main: { title: Notes } }',
    dismiss: '{ window: tip, press: Escape }',
    allow: '{ check: alert, text: Trial ends, because: The licence is a trial. }',
    scenarios: '{ search: { steps: […] } }',
    ...Object.fromEntries(
      [...selectorKeys, 'read', 'tree', 'count', 'has', 'within', ...elementEffects].map((key) => [key, selector]),
    ),
    ...Object.fromEntries(registry.flatMap(({ kind, example }) => (example ? [[kind, example]] : []))),
  }),
);

/** The same, for mappings that have a name of the user's choice or none, by what holds them. */
const examplesInside = new Map(
  Object.entries({
    budgets: '{ p95: 200ms }',
    marks: '{ kind: duration, boundary: event queued to frame drawn }',
    variants: '{ args: [--rows=100] }',
    windows: '{ title: Notes }',
    scenarios: '{ steps: […] }',
    steps: '"press: Mod+K", with a space after the colon',
    dismiss: '{ window: tip, press: Escape }',
    allow: '{ check: alert, text: Trial ends, because: The licence is a trial. }',
    setup: '"press: Mod+K", with a space after the colon',
  }),
);

export function schemaProblems(issues: readonly z.core.$ZodIssue[], yaml: LocatedYaml): Problem[] {
  const misspelt = new Set(
    issues.filter(({ code }) => code === 'unrecognized_keys').map(({ path }) => path.join('\0')),
  );
  return issues.flatMap((issue) => {
    if (issue.code === 'unrecognized_keys') {
      const messages = issue.message.split('\n');
      return issue.keys.slice(0, values.mostKeysReported).map((key, index) => ({
        line: yaml.lineOf([...issue.path, key]),
        message: messages[index] ?? '',
      }));
    }
    const missing = issue.code === 'invalid_type' && issue.input === undefined;
    // A misspelt key already says which one is missing.
    if (missing && misspelt.has(issue.path.slice(0, -1).join('\0'))) return [];
    return [{ line: yaml.lineOf(issue.path), message: describeIssue(issue) }];
  });
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const key = issue.path.at(-1);
  const parent = quote(String(issue.path.at(-2)));
  const subject =
    key === undefined ? 'The plan' : typeof key === 'number' ? `An item of ${parent}` : quote(String(key));
  if (issue.code === 'too_small') return `${subject} is empty.`;
  if (issue.code === 'invalid_key') return `${subject} cannot be a name here.`;
  if (issue.code !== 'invalid_type') return issue.message;
  if (issue.input === undefined) return `${subject} is missing.`;
  if (issue.input === null) {
    return key === undefined ? 'The plan is empty.' : `${subject} has no value. One that starts with # needs quotes.`;
  }
  if (typeof issue.input === 'string' && /:[\u00a0\u202f\u3000]/.test(issue.input))
    return `${subject} has a no-break or wide space after a colon. Type a plain one.`;
  if (key === undefined) return 'The plan must be a mapping with "app" and "scenarios".';
  if (key === 'repeat' && issue.expected === 'string') return '"repeat" must be a number, with "steps" beside it.';
  const example = examplesInside.get(String(issue.path.at(-2))) ?? examples.get(String(key)) ?? '{ key: value }';
  return `${subject} must be ${shapes[issue.expected] ?? `a mapping, such as ${example}`}.`;
}
