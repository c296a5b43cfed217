import { effectModuleOf } from '../effects/registry.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { ElementSelector } from '../model/selectors.js';
import { stepsOf } from '../model/steps.js';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** The selectors with `ocr` or `image` in a part of a plan. Any other key of those names holds plain text. */
export function pixelSelectorsIn(part: unknown): ElementSelector[] {
  if (!isObject(part)) return [];
  const isOne = [part.ocr, part.image].some((test) => isObject(test) && ('literal' in test || 'pattern' in test));
  return [...(isOne ? [part] : []), ...Object.values(part).flatMap(pixelSelectorsIn)];
}

export function usesPixels(scenario: Scenario, { windows, dismiss }: Plan): boolean {
  const steps = stepsOf(scenario);
  return (
    pixelSelectorsIn([steps, windows, dismiss]).length > 0 ||
    steps.some(({ effects }) => effects.some((effect) => effectModuleOf(effect).comparesPixels))
  );
}
