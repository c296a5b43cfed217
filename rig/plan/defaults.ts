import { parse } from 'yaml';
import * as z from 'zod';
import type { DefaultsValue } from '../model/plan.js';
import * as values from '../schema/values.js';
import { isMapping } from '../schema/yaml.js';

const value: z.ZodType<unknown> = values.byShape<unknown>((written) => {
  if (Array.isArray(written)) return values.list(value);
  if (isMapping(written)) return values.record(z.string(), value);
  return values.text.refine((typed) => !/^(~|null)$/i.test(typed), 'A default cannot be null. Leave its key out.');
});

/** The path of a property list, or the defaults themselves. */
export const defaults = values.byShape<unknown>((written) => (isMapping(written) ? value : values.path));

/** Defaults have types, so here `true` and `3` are not text, as they are in the rest of a plan. `source` is valid. */
export function typedDefaults(source: string): Record<string, DefaultsValue> {
  const plan = parse(source, { merge: true, intAsBigInt: true, uniqueKeys: false, maxAliasCount: -1 });
  return (plan as { app: { defaults: Record<string, DefaultsValue> } }).app.defaults;
}
