import * as z from 'zod';
import { quote } from '../words.js';
import type { DeclaredMark, MarkTest, Unit } from './plan.js';
import type { Path } from './problems.js';
import type { TextTest } from './text.js';
import * as values from './values.js';
import { isMapping, type LocatedYaml } from './yaml.js';

/** A program and its arguments. No shell reads it, so a line with spaces has no one meaning. */
export const command = values.byShape<string[]>((value) =>
  Array.isArray(value)
    ? values
        .list(values.text)
        .min(1)
        .refine(([program]) => program !== '', 'A command starts with its program.')
    : values.name
        .refine((typed) => !/\s/.test(typed), 'Write a command as a list, such as [./make-events, --rows, 100].')
        .transform((program) => [program]),
);

export type WrittenMarkTest = { name: string; fields: Record<string, TextTest> };

export const markTest = values.byShape<WrittenMarkTest>((value) =>
  isMapping(value)
    ? z
        .object({ name: values.name })
        .catchall(values.textTest)
        .transform(({ name, ...fields }) => ({ name, fields }))
    : values.name.transform((name) => ({ name, fields: {} })),
);

export const buildMarkTest = ({ name, fields }: WrittenMarkTest, path: Path, yaml: LocatedYaml): MarkTest => ({
  name,
  fields: Object.fromEntries(
    Object.entries(fields).map(([key, test]) => [key, { test, quoted: yaml.isQuoted([...path, key]) }]),
  ),
});

const times = (least: number): z.ZodType<number> => values.wholeNumber(least, 100_000);

const perCycle = values.byShape<DeclaredMark['perCycle']>((value) => {
  if (value === 'any') return z.string().transform(() => ({ min: 0, max: Infinity }));
  if (!isMapping(value)) return times(1).transform((exactly) => ({ min: exactly, max: exactly }));
  return values
    .fields({ min: times(0).default(0), max: times(1).default(Infinity) })
    .refine(({ min, max }) => min <= max, 'min is above max.');
});

export const marks = values.onDemand(() =>
  values.record(
    values.name,
    values.fields({
      kind: values.choice('kind', ['duration', 'gauge', 'counter']),
      boundary: values.name,
      perCycle: perCycle.default({ min: 1, max: 1 }),
      better: values.choice('direction', ['lower', 'higher']).default('lower'),
      timeout: values.milliseconds.default(5000),
    }),
  ),
);

/** Whether its unit suits its measure is known only from the rest of the scenario. */
const limit = values
  .scalar((typed): { limit: number; unit: Unit } => {
    const [, amount, unit = ''] = /^(\d+(?:\.\d*)?|\.\d+|\d{1,3}(?:[,_]\d{3})+) ?(%|\/ ?s)?$/.exec(typed.trim()) ?? [];
    if (amount !== undefined)
      return { limit: Number(amount.replace(/[,_]/g, '')), unit: unit.replace(' ', '') as Unit };
    if (/^[\d.]+\s*[a-zµμ]+$/i.test(typed.trim())) return { limit: values.readMilliseconds(typed), unit: 'ms' };
    throw new Error(`${quote(typed)} is not a limit. Write it like 200ms, 1%, 20/s or 3.`);
  })
  .optional();

export const budgets = values.record(
  z.string(),
  values
    .fields({ p50: limit, p95: limit, p99: limit, max: limit, min: limit, minRate: limit })
    .refine((limits) => Object.keys(limits).length > 0, {
      message: 'This budget sets no limit. Write it like { p95: 200ms }.',
      when: ({ issues }) => issues.length === 0,
    }),
);
