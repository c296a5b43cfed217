import {
  type DeclaredMark,
  type Effect,
  type Input,
  type PlatformName,
  type Scenario,
  type Step,
  stepsOf,
  type Unit,
} from '../model/plan.js';

/** Something that the timing pass takes samples of. */
export interface Measure {
  name: string;
  kind: DeclaredMark['kind'] | 'cpu' | 'wakeups';
  boundary: string;
}

export const unitOf: Record<Measure['kind'], Unit> = {
  duration: 'ms',
  gauge: '',
  counter: '',
  cpu: '%',
  wakeups: '/s',
};

export const alwaysTimed = ['cycle', 'launch'];

const starts: Record<Input['kind'], string> = {
  press: 'key posted',
  type: 'first key posted',
  click: 'click posted',
  invoke: 'accessibility action sent',
  menu: 'menu item chosen',
  statusItem: 'click posted',
  url: 'URL about to be handed to the system',
  resize: 'resize requested',
  run: 'command started',
  write: 'first file about to change',
};

const ends: Record<Effect['kind'], string> = {
  opens: 'window on screen',
  closes: 'window off screen',
  shows: 'element showing in the accessibility tree',
  hides: 'element gone from the accessibility tree',
  focuses: 'element focused in the accessibility tree',
  changes: 'element changed in the accessibility tree',
  mark: "the app's mark read by the rig",
};

const cycleBoundary = "first step begun to last step verified, the rig's own checks included";
const launchBoundary = 'launch requested to app ready';

/** What a step's `measure` starts and stops on. None of these is a displayed frame. */
function boundaryOf({ action, effects }: Step): string {
  const own = [
    ...(action.kind === 'type' && (action.into || effects.length === 0) ? ['value read back'] : []),
    ...(action.kind === 'resize' ? ['window has the new size'] : []),
    ...(action.kind === 'run' ? ['command exited'] : []),
    ...(action.kind === 'write' ? ['last file changed'] : []),
  ];
  return `${starts[action.kind as Input['kind']]} to ${[...own, ...effects.map(({ kind }) => ends[kind])].join(' and ')}`;
}

export function measuresOfStep(step: Step): Measure[] {
  const { measure: name, action } = step;
  if (name === undefined) return [];
  if (action.kind !== 'idle') return [{ name, kind: 'duration', boundary: boundaryOf(step) }];
  return [
    { name: `${name}.cpu`, kind: 'cpu', boundary: "CPU time of the app's process while idle, as a share of one core" },
    { name: `${name}.wakeups`, kind: 'wakeups', boundary: "wake-ups of the app's threads while idle" },
  ];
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
