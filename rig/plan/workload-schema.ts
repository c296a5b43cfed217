import * as z from 'zod';
import { quote } from '../base/words.js';
import type { DeclaredMark } from '../model/marks.js';
import type { Unit } from '../model/measures.js';
import * as values from '../schema/values.js';
import { isMapping } from '../schema/yaml.js';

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
    const [, amount, unit = ''] =
      /^(\d+(?:\.\d*)?|\.\d+|\d{1,3}(?:[,_]\d{3})+) ?(%|(?:ms ?)?\/ ?s)?$/.exec(typed.trim()) ?? [];
    if (amount !== undefined)
      return { limit: Number(amount.replace(/[,_]/g, '')), unit: unit.replaceAll(' ', '') as Unit };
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
      ...values.oncePartsAreValid,
    }),
);
