import type { Path } from '../model/plan.js';
import { isRepeat, type PlanStep } from '../model/steps.js';
import { moduleOf } from './registry.js';

/** Each window that a step names, and where. */
export function windowsNamedBy(step: PlanStep, path: Path): [string, Path][] {
  const named: [string | undefined, ...string[]][] = [[step.in, 'in']];
  if (!isRepeat(step)) {
    named.push(moduleOf(step).window?.(step.action.written) ?? [undefined]);
    for (const effect of step.effects) if (effect.window !== named[1]?.[0]) named.push([effect.window, effect.kind]);
  }
  return named.flatMap(([name, ...keys]): [string, Path][] => (name === undefined ? [] : [[name, [...path, ...keys]]]));
}
