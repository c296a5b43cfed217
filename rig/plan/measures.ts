import { effectModuleOf } from '../effects/registry.js';
import type { Measure } from '../model/measures.js';
import { hasCycles, knownSteps, type Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import { isOfPixels } from '../model/selectors.js';
import { type Effect, type Step, stepsOf } from '../model/steps.js';
import { type InputStep, isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { launchBoundary } from '../steps/relaunch.js';
import { ownEndOf } from '../steps/witnessing.js';

export const alwaysTimed = ['cycle', 'launch'];

const cycleBoundary = "first step begun to last step verified, the rig's own checks included";

function caveatOf(module: InputStep, platform?: PlatformName): string {
  const included = platform && module.includes?.(platform);
  return included ? `, with ${included}` : '';
}

function endOf(effect: Effect): string {
  const { ends, endsInPixels = ends } = effectModuleOf(effect);
  return effect.element && isOfPixels(effect.element) ? endsInPixels : ends;
}

export function measuresOfStep(step: Step, platform?: PlatformName): Measure[] {
  const { measure: name, effects } = step;
  const module = moduleOf(step);
  if (name === undefined) return [];
  if (!isInput(module)) return module.measures?.(name) ?? [];
  const ends = [ownEndOf(step) ?? [], ...effects.map(endOf)].flat();
  return [
    { name, kind: 'duration', boundary: `${module.starts} to ${ends.join(' and ')}${caveatOf(module, platform)}` },
  ];
}

const ofFrames = (name: string, suffix: NonNullable<Measure['ofFrames']>, boundary: string): Measure => ({
  name: `${name}.${suffix}`,
  kind: suffix === 'hitch' ? 'hitch' : 'duration',
  boundary,
  ofFrames: suffix,
});

const launchFrame = (name: string): Measure =>
  ofFrames(name, 'frame', "launch requested to the first frame that draws the app's window");

/** What frames add to a step's measure. A mark, a command or a file has no place on screen. */
export function frameMeasuresOfStep(step: Step, platform?: PlatformName): Measure[] {
  const { measure: name, effects, settle } = step;
  const module = moduleOf(step);
  if (name === undefined) return [];
  if (!isInput(module)) return module.startsApp ? [launchFrame(name)] : [];
  const [{ starts }, caveat] = [module, caveatOf(module, platform)];
  const isDrawn = module.isDrawn && ownEndOf(step) !== undefined;
  const moves = settle || module.movesSteadily?.(step.action.written);
  if (!moves && !isDrawn && effects.every((effect) => effectModuleOf(effect).isInvisible)) return [];
  const settled = ofFrames(name, 'settled', `${starts} to the last frame of the motion${caveat}`);
  return [
    ofFrames(name, 'frame', `${starts} to the first frame that draws the effect${caveat}`),
    ...(settle ? [settled] : moves ? [] : [{ ...settled, givenBeside: `${name}.frame` }]),
    ...(moves
      ? [
          ofFrames(name, 'gap', 'one frame of the motion to the next'),
          ofFrames(name, 'hitch', 'time by which frames were late, for each second of motion'),
        ]
      : []),
  ];
}

/** Steps may share a name, and then share their samples. */
function byName(all: readonly Measure[]): Map<string, Measure> {
  const measures = new Map<string, Measure>();
  for (const measure of all) {
    const boundaries = new Set([...(measures.get(measure.name)?.boundary.split('; or ') ?? []), measure.boundary]);
    measures.set(measure.name, { ...measure, boundary: [...boundaries].join('; or ') });
  }
  return measures;
}

function frameMeasuresOf(scenario: Scenario, platform?: PlatformName): Measure[] {
  if (!scenario.frames || !scenario.hasApp) return [];
  const ofSteps = stepsOf(knownSteps(scenario), platform).flatMap((step) => frameMeasuresOfStep(step, platform));
  return [...byName([...ofSteps, launchFrame('launch')]).values()];
}

function namedMeasuresOf(scenario: Scenario, platform?: PlatformName): Map<string, Measure> {
  const measures = byName(stepsOf(knownSteps(scenario), platform).flatMap((step) => measuresOfStep(step, platform)));
  for (const { name, kind, boundary } of scenario.marks)
    measures.set(name, { name, kind, boundary: `${boundary}, as the app reports it` });
  if (hasCycles(scenario)) measures.set('cycle', { name: 'cycle', kind: 'duration', boundary: cycleBoundary });
  if (scenario.hasApp) measures.set('launch', { name: 'launch', kind: 'duration', boundary: launchBoundary });
  return measures;
}

/** The names that frames would add, and that the plan has given to something else. The plan's win. */
export function takenFrameNames(scenario: Scenario): string[] {
  const named = namedMeasuresOf(scenario);
  const signposts = scenario.profilers.flatMap(({ intervals }) => intervals.map(({ name }) => name));
  return frameMeasuresOf(scenario)
    .map(({ name }) => name)
    .filter((name) => named.has(name) || signposts.includes(name));
}

/** All that a scenario's timing pass measures, on one platform or on any. */
export function measuresOf(scenario: Scenario, platform?: PlatformName): Map<string, Measure> {
  const measures = namedMeasuresOf(scenario, platform);
  const taken = new Set(takenFrameNames(scenario));
  for (const measure of frameMeasuresOf(scenario, platform))
    if (!taken.has(measure.name)) measures.set(measure.name, measure);
  return measures;
}
