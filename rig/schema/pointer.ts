import * as z from 'zod';
import type { Point } from '../model/geometry.js';
import { type Modifier, parseModifiers } from '../model/keys.js';
import type { ElementSelector } from '../model/selectors.js';
import { checkPixelKeys } from './pixel-selectors.js';
import { elementFields, elementSelector, saysSomething } from './selectors.js';
import * as values from './values.js';
import type { ElementDefinition, OneOrMany, Reads } from './written.js';
import { isMapping } from './yaml.js';

/** Where the pointer goes: the middle of an element, a point of one, or a point of the window. */
export interface Spot extends ElementSelector {
  at?: Point;
}

export interface SpotDefinition extends ElementDefinition {
  at?: readonly [number, number];
}

export const point = (key: string): z.ZodType<Point> =>
  values
    .list(values.wholeNumber(0, 32_767))
    .refine(({ length }) => length === 2, `"${key}" is [x, y], in points from the top left.`)
    .transform(([x = 0, y = 0]) => ({ x, y }));

export function selectorOf({ at: _, ...selector }: Spot): ElementSelector | undefined {
  return saysSomething(selector) ? selector : undefined;
}

const withPoint = values.onDemand(() =>
  values
    .fields({ ...elementFields, at: point('at') })
    .superRefine(({ at: _, ...selector }, context) => checkPixelKeys(selector, context), values.oncePartsAreValid),
);

export const spot: Reads<SpotDefinition, Spot> = values.byShape<Spot>((value) =>
  isMapping(value) && 'at' in value ? withPoint : elementSelector,
);

export const modifiers: Reads<OneOrMany<string>, Modifier[]> = z.pipe(
  values.oneOrMany(values.scalar(parseModifiers)),
  z.transform((lists) => [...new Set(lists.flat())]),
);
