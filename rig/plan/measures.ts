import type { Measure } from '../model/measures.js';
import type { Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { Step } from '../model/steps.js';
import { stepsOf } from '../model/steps.js';
import { isInput } from '../steps/define.js';
import { effectBoundaries } from '../steps/effects.js';
import { moduleOf } from '../steps/registry.js';
import { ownEndOf } from '../steps/witnessing.js';

export const alwaysTimed = ['cycle', 'launch'];

const cycleBoundary = "first step begun to last step verified, the rig's own checks included";
const launchBoundary = 'launch requested to app ready';

export function measuresOfStep(step: Step): Measure[] {
  const { measure: name, effects } = step;
  const module = moduleOf(step);
  if (name === undefined) return [];
  if (!isInput(module)) return module.measures?.(name) ?? [];
  const ends = [ownEndOf(step) ?? [], ...effects.map(({ kind }) => effectBoundaries[kind])].flat();
  return [{ name, kind: 'duration', boundary: `${module.starts} to ${ends.join(' and ')}` }];
}

/** All that a scenario's timing pass measures, on one platform or on any. Steps may share a name. */
export function measuresOf(scenario: Scenario, platform?: PlatformName): Map<string, Measure> {
  const measures = new Map<string, Measure>();
  for (const measure of stepsOf(scenario, platform).flatMap(measuresOfStep)) {
    const boundaries = new Set([...(measures.get(measure.name)?.boundary.split('; or ') ?? []), measure.boundary]);
    measures.set(measure.name, { ...measure, boundary: [...boundaries].join('; or ') });
  }
  for (const { name, kind, boundary } of scenario.marks)
    measures.set(name, { name, kind, boundary: `${boundary}, as the app reports it` });
  measures.set('cycle', { name: 'cycle', kind: 'duration', boundary: cycleBoundary });
  if (scenario.launches) measures.set('launch', { name: 'launch', kind: 'duration', boundary: launchBoundary });
  return measures;
}
