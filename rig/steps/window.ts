import { now, sleep } from '../base/clock.js';
import { ifAnswered } from '../base/fault.js';
import { quote } from '../base/words.js';
import { type Point, sameRect, union } from '../model/geometry.js';
import { type AppWindow, type ShowState, showStates } from '../model/windows.js';
import { point } from '../schema/pointer.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import type { AreaDrawing } from '../ui/drawing.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';
import { holdTime } from './control-witness.js';
import { inputStep, type Prepared } from './define.js';
import type { Witness } from './posted.js';

export interface WindowChange {
  state?: ShowState;
  move?: Point;
}

const spellings = {
  maximised: 'maximized',
  minimised: 'minimized',
  'full screen': 'fullscreen',
  'full-screen': 'fullscreen',
};
const state = values
  .scalar((typed): unknown => spellings[typed.toLowerCase() as keyof typeof spellings] ?? typed, {
    enum: [...showStates, ...Object.keys(spellings)],
  })
  .pipe(values.choice('state', showStates));

const settings: Reads<{ state: ShowState } | { move: readonly [number, number] }, WindowChange> = values.onDemand(() =>
  values
    .fields({ state: state.optional(), move: point('move').optional() })
    .refine((change) => Object.keys(change).length === 1, {
      message: '"window" is { state: maximized } or { move: [x, y] }.',
      ...values.oncePartsAreValid,
    }),
);

async function prepareChange({ state, move }: WindowChange, context: StepContext): Promise<Prepared> {
  const { scene, deadline, scope, send } = context;
  const { windows, input, accessibility } = scene.driver;
  const window = scope.window ?? (await scene.frontOrMinimized(deadline));
  const title = quote(window.title);
  const isDone = async (current: AppWindow | undefined): Promise<boolean> =>
    move
      ? Math.abs((current?.bounds.x ?? Infinity) - move.x) < 1 && Math.abs((current?.bounds.y ?? Infinity) - move.y) < 1
      : (await windows.stateOf(window)) === state && (state === 'minimized') === !current;
  const sizeInApp = async (current: AppWindow | undefined): Promise<string | undefined> =>
    current && JSON.stringify(await ifAnswered(accessibility.sizeKnownToApp(current)));
  const before = await scene.read(deadline, title, 'its state', async () => {
    const shown = await scene.current(window);
    return { isDone: await isDone(shown), size: await sizeInApp(shown) };
  });
  if (before.isDone) return async () => ({});

  const goal = move ? `be at ${move.x}, ${move.y}` : `become ${state}`;
  const awaited: Wording = { goal: `${title} to ${goal}`, unmet: `${title} did not ${goal}` };
  let last: AppWindow | undefined;
  const witness: Witness = (within) =>
    scene.until(within, awaited, async () => {
      last = await scene.current(window);
      if (!(await isDone(last))) return false;
      // The window system may do this alone, so the app must show that it has followed.
      const isResized = last && !sameRect(last.bounds, { ...window.bounds, x: last.bounds.x, y: last.bounds.y });
      if (isResized && before.size && [before.size, undefined].includes(await sizeInApp(last))) return false;
      await windows.ping(window.owner);
      return now();
    });
  const drawing: AreaDrawing = {
    label: `The new ${move ? 'place' : 'state'} of ${title}`,
    in: window,
    locate: async () => union(last?.bounds, window.bounds),
    // A window may fill the screen in both states.
    get mayBeUnseen() {
      return last !== undefined && sameRect(last.bounds, window.bounds);
    },
  };
  const post = () => (move ? input.move(window, move) : input.setState(window, state ?? 'normal'));
  const finish = async (): Promise<void> => {
    await context.offClock('rest', () => sleep(holdTime, deadline.signal));
    const undone = { ...awaited, unmet: `${title} was put back, and did not ${goal} again` };
    await scene.until(deadline, undone, async () => isDone(await scene.current(window)));
  };
  return async () => ({ postedAt: await send(post), witness, drawing, finish });
}

export const window = inputStep({
  kind: 'window',
  keys: { window: settings },
  help: { window: 'Maximises, minimises, restores or moves a window, such as { state: maximized }' },
  example: '{ state: maximized } or { move: [100, 50] }',
  starts: 'change requested',
  ends: ({ window: { move } }) => `window has the new ${move ? 'place' : 'state'}`,
  isDrawn: true,
  mayDoNothing: true,
  reachesMinimized: true,
  describe: ({ window: { state, move } }) =>
    move ? `Moving the window to ${move.x}, ${move.y}` : `Making the window ${state}`,
  prepare: (action, context) => prepareChange(action.window, context),
});
