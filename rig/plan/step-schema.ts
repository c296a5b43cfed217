import * as z from 'zod';
import { quote } from '../base/words.js';
import type { Size } from '../model/geometry.js';
import { parseChord } from '../model/keys.js';
import type { Action, Effect, Path, Step } from '../model/plan.js';
import { elementEffects, nonInputs, windowEffects } from '../model/plan.js';
import type { ElementSelector } from '../model/selectors.js';
import { buildMarkTest, markTest } from '../schema/marks.js';
import { elementSelector, pixels, someText } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import { command } from '../schema/values.js';
import { isMapping, type LocatedYaml } from '../schema/yaml.js';
import { audit, baseline, expectation, fileWrites } from './acceptance-schema.js';

const defaultTimeout = 5000;
const auditTimeout = 60_000;

const size: z.ZodType<Size> = values.byShape<Size>((value) =>
  typeof value === 'string'
    ? values
        .scalar((typed): unknown => {
          const [, width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(typed) ?? [];
          if (width === undefined) throw new Error(`${quote(typed)} is not a size. Write it like 800x600.`);
          return { width, height };
        })
        .pipe(size)
    : values.fields({ width: pixels, height: pixels }),
);

/** Reads `Help > About`, as manuals and the rig's own messages write it. A list's items are never split. */
const splitMenuPath = (value: unknown): unknown =>
  typeof value === 'string' && !value.startsWith('/') ? value.split(/ (?:>|->|→) /).map((part) => part.trim()) : value;

/** The app's only item, as `true` or `click`, or a selector for one of several. */
const statusItem = values.byShape<ElementSelector>((value) =>
  isMapping(value)
    ? elementSelector.refine(({ within }) => !within, 'A status item is within nothing.')
    : values.scalar((typed) => {
        if (!/^(true|yes|click)$/i.test(typed))
          throw new Error('Write "statusItem: true", or a selector such as { name: Notes }.');
        return {};
      }),
);

const leafActions = {
  press: values.scalar(parseChord),
  type: values.text,
  click: elementSelector,
  invoke: elementSelector,
  menu: z.preprocess(splitMenuPath, values.oneOrMany(values.textTest)),
  statusItem,
  url: values.name.regex(/^([a-z][a-z\d+.-]*:|\$\{)/i, 'A URL starts with its scheme, as in notes://activity.'),
  resize: size,
  run: command,
  idle: values.milliseconds,
  write: fileWrites,
  expect: expectation,
  screenshot: values.name,
  audit,
};

const options = {
  into: elementSelector,
  append: values.flag,
  opens: values.name,
  closes: values.name,
  shows: elementSelector,
  hides: elementSelector,
  focuses: elementSelector,
  changes: elementSelector,
  mark: markTest,
  status: values.wholeNumber(0, 255),
  output: someText,
  baseline,
  for: values.milliseconds,
  measure: values.name,
  in: values.name,
  timeout: values.milliseconds,
  platform: values.oneOrMany(values.platformName),
};

type Parsed<Shape extends z.ZodRawShape> = { [Key in keyof Shape]?: z.output<Shape[Key]> };

export interface WrittenStep extends Parsed<typeof leafActions & typeof options> {
  repeat?: number;
  steps?: WrittenStep[];
}

const actionKeys = [...(Object.keys(leafActions) as (keyof typeof leafActions)[]), 'repeat'] as const;
const inputKeys = actionKeys.filter((key) => !nonInputs.includes(key));

/** The actions that each option makes sense on. */
const belongsTo: Partial<Record<keyof WrittenStep, readonly string[]>> = {
  into: ['type'],
  append: ['type'],
  steps: ['repeat'],
  status: ['run'],
  output: ['run'],
  baseline: ['screenshot'],
  for: ['expect'],
  mark: inputKeys,
  measure: [...inputKeys, 'idle'],
  ...Object.fromEntries([...windowEffects, ...elementEffects].map((effect) => [effect, inputKeys])),
};

function checkCombination(step: WrittenStep, context: z.RefinementCtx): void {
  const complain = (message: string, ...path: string[]): void => context.addIssue({ code: 'custom', message, path });
  const [action, second] = actionKeys.filter((key) => step[key] !== undefined);
  if (action === undefined) {
    complain(`This step has no action (${actionKeys.join(', ')}). If it belongs to the step above, remove its dash.`);
    return;
  }
  if (second) complain(`A step has one action, but this has "${action}" and "${second}". Is a dash missing?`, second);
  for (const [key, actions] of Object.entries(belongsTo)) {
    if (key in step && !second && !actions.includes(action)) {
      complain(`"${key}" goes with ${actions.join(', ')}; not with "${action}".`, key);
    }
  }
  if (action === 'repeat' && !step.steps) complain('"repeat" needs "steps" beside it.');
  if (step.type === '' && step.append) complain('There is nothing to append: the text is empty.', 'append');
  if (step.opens && step.opens === step.closes) complain('One step cannot open and close the same window.', 'closes');
  if (step.audit?.window && step.in) complain('"audit" names its window already.', 'in');
}

export const writtenStep: z.ZodType<WrittenStep> = values
  .fields({ ...leafActions, ...options, repeat: values.wholeNumber(1, values.mostCycles), steps: z.lazy(() => steps) })
  .partial()
  .superRefine(checkCombination, { when: ({ issues, value }) => issues.length === 0 && isMapping(value) });

export const steps: z.ZodType<WrittenStep[]> = values.list(writtenStep).min(1);

type Inherited = Pick<WrittenStep, 'in' | 'timeout'>;

/** Turns steps as written into steps to run. A `repeat` hands its `in` and `timeout` to the steps inside it. */
export function buildSteps(
  written: readonly WrittenStep[],
  path: Path,
  yaml: LocatedYaml,
  inherited: Inherited = {},
): Step[] {
  return written.map((step, index) => {
    const own: Inherited = {
      in: step.in ?? step.audit?.window ?? inherited.in,
      timeout: step.timeout ?? inherited.timeout,
    };
    const inner = buildSteps(step.steps ?? [], [...path, index, 'steps'], yaml, own);
    const mark = step.mark && buildMarkTest(step.mark, [...path, index, 'mark'], yaml);
    const effects: Effect[] = [
      ...windowEffects.flatMap((kind) => (step[kind] ? [{ kind, window: step[kind] }] : [])),
      ...elementEffects.flatMap((kind) => (step[kind] ? [{ kind, element: step[kind] }] : [])),
      ...(mark ? [{ kind: 'mark', mark } as const] : []),
    ];
    return {
      line: yaml.lineOf([...path, index]),
      action: actionOf(step, inner),
      effects,
      measure: step.measure ?? (step.idle ? 'idle' : undefined),
      in: own.in,
      timeout: own.timeout ?? (step.audit ? auditTimeout : defaultTimeout),
      platform: step.platform,
    };
  });
}

function actionOf(step: WrittenStep, inner: Step[]): Action {
  if (step.press) return { kind: 'press', chord: step.press };
  if (step.type !== undefined) return { kind: 'type', text: step.type, into: step.into, append: step.append ?? false };
  if (step.click) return { kind: 'click', target: step.click };
  if (step.invoke) return { kind: 'invoke', target: step.invoke };
  if (step.menu) return { kind: 'menu', path: step.menu };
  if (step.statusItem) return { kind: 'statusItem', target: step.statusItem };
  if (step.url) return { kind: 'url', url: step.url };
  if (step.resize) return { kind: 'resize', size: step.resize };
  if (step.run) return { kind: 'run', command: step.run, status: step.status ?? 0, output: step.output };
  if (step.idle) return { kind: 'idle', duration: step.idle };
  if (step.write) return { kind: 'write', files: step.write };
  if (step.screenshot) return { kind: 'screenshot', name: step.screenshot, baseline: step.baseline };
  if (step.audit) return { kind: 'audit', rules: step.audit.rules, allow: step.audit.allow };
  if (step.expect) return { ...step.expect, duration: step.expect.duration ?? step.for };
  return { kind: 'repeat', times: step.repeat ?? 1, steps: inner };
}
