// The plan's parser, described for editors. zod's own conversion cannot see into a schema that a value's shape picks.
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { portableRoles } from '../dist/rig/model/elements.js';
import { planSchema, scenario } from '../dist/rig/plan/schema.js';
import { writtenStep } from '../dist/rig/plan/step-schema.js';
import { elementSelector } from '../dist/rig/schema/selectors.js';
import { hints } from '../dist/rig/schema/values.js';
import { keyHelp } from './key-help.js';

/** A plan reads `1.10` and `true` as text where it wants text, but an editor does not. */
const anyScalar = { type: ['string', 'number', 'boolean'] };

/** One value of each shape that a choice is made by. */
const probes = ['text', 'any', 'strict', [], {}, { x: 0 }, { at: [] }];

const named = new Map([
  [elementSelector, 'element'],
  [writtenStep, 'step'],
]);

function describeObject({ shape, def: { catchall } }, within) {
  const entries = Object.entries(shape);
  const properties = entries.map(([key, inner]) => [
    key,
    { description: keyHelp[key], ...describe(inner, within), ...(key === 'role' && { examples: portableRoles }) },
  ]);
  const required = entries.filter(([, inner]) => !z.safeParse(inner, undefined).success).map(([key]) => key);
  const additionalProperties = catchall && !(catchall instanceof z.ZodNever) ? describe(catchall, within) : false;
  return { type: 'object', properties: Object.fromEntries(properties), required, additionalProperties };
}

function describe(schema, outer) {
  if (named.has(schema) && outer.length > 0) return { $ref: `#/definitions/${named.get(schema)}` };
  if (outer.includes(schema)) return {};
  const within = [...outer, schema];
  const hint = hints.get(schema);
  if (hint && 'written' in hint) return hint.written;
  if (hint) {
    const all = probes.map((probe) => describe(hint.choose(probe), within));
    const anyOf = all.filter((one, index) => all.findIndex((other) => isDeepStrictEqual(one, other)) === index);
    return anyOf.length > 1 ? { anyOf } : { ...anyOf[0] };
  }
  if (schema === scenario)
    return { ...describeObject(scenario, within), anyOf: [{ required: ['steps'] }, { required: ['launches'] }] };
  if (schema instanceof z.ZodObject) return describeObject(schema, within);
  if (schema instanceof z.ZodArray) return { type: 'array', items: describe(schema.element, within) };
  if (schema instanceof z.ZodRecord) {
    const mayBeEmpty = z.safeParse(schema.valueType, null).success && { type: ['object', 'null'] };
    return { type: 'object', additionalProperties: { ...describe(schema.valueType, within), ...mayBeEmpty } };
  }
  if (schema instanceof z.ZodPipe)
    return describe(schema.in instanceof z.ZodTransform ? schema.out : schema.in, within);
  if (schema instanceof z.ZodString) return anyScalar;
  return describe(schema.unwrap(), within);
}

export const planJsonSchema = () => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  title: 'apprig plan',
  ...describe(planSchema, []),
  definitions: Object.fromEntries([...named].map(([schema, name]) => [name, describe(schema, [])])),
});
