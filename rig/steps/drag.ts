import { now, sleep } from '../base/clock.js';
import { union } from '../model/geometry.js';
import { modifiers, type Spot, type SpotDefinition, spot } from '../schema/pointer.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { MotionWatch } from '../ui/motion-watch.js';
import { inputStep } from './define.js';
import { Pacer, paceInterval } from './pacer.js';
import { aimAt, describeSpot, hoverFirst, whenClear, withModifiers } from './pointer.js';
import { restBefore } from './rest.js';

/** A drop is agreed on in several messages, which a person's pause before letting go leaves time for. */
const dwell = 40;
/** A drop that is refused slides back within this. */
const snapBack = 400;

export interface Drag {
  from: Spot;
  to: Spot;
  for: number;
}

const settings: Reads<{ from: SpotDefinition; to: SpotDefinition; for?: string }, Drag> = values.onDemand(() =>
  values.fields({ from: spot, to: spot, for: values.milliseconds.default(300) }),
);

const following = { goal: 'the app to follow the drag', unmet: 'The app did not follow the drag' };

export const drag = inputStep({
  kind: 'drag',
  keys: { drag: settings, modifiers },
  help: { drag: 'Drags with the left button, such as { from: { name: Card }, to: { name: Bin } }' },
  example: '{ from: { name: Card }, to: { name: Bin } }',
  extraTime: (action) => action.drag.for,
  starts: 'button pressed',
  movesSteadily: () => true,
  describe: ({ drag: { from, to }, modifiers: held }, context) =>
    `Dragging ${describeSpot(from, context)} to ${describeSpot(to, context)}${withModifiers(held)}`,
  async prepare({ drag: { from, to, for: span }, modifiers: held }, context) {
    const { scene, deadline, send } = context;
    const { screen } = context.session;
    const pause = (time: number): Promise<void> => sleep(Math.max(0, time), deadline.signal);
    const end = await aimAt(to, context, { needsEnabled: false, takesFocus: false });
    const start = await aimAt(from, context);
    // Bringing the start into view may have scrolled the end away.
    const goal = await whenClear(context, end.locate);
    await restBefore(start.target, context);
    await hoverFirst(start.locate, context);

    return async () => {
      const origin = await whenClear(context, start.locate);
      const grip = await send(() => scene.driver.input.grip(origin, held));
      const { pressedAt } = grip;
      const region = union(start.window.bounds, end.window.bounds);
      const motion = screen && MotionWatch.start(screen, { region, since: pressedAt, filmed: region });
      const pacer = new Pacer(pressedAt, span);
      try {
        const moves = Math.max(2, Math.round(span / paceInterval));
        for (let move = 1; move <= moves; move += 1) {
          await pacer.turn(move, deadline.signal);
          const along = (axis: 'x' | 'y'): number => origin[axis] + ((goal[axis] - origin[axis]) * move) / moves;
          pacer.times.push(await deadline.race(grip.moveTo({ x: along('x'), y: along('y') })));
          motion?.catchUp();
        }
        // A busy app starts its drag only now, and needs a move after that to find what is under the pointer.
        for (const nudge of [1, 0]) {
          await scene.awaitAnswer(start.window.owner, deadline, following);
          await deadline.race(grip.moveTo({ x: goal.x - nudge, y: goal.y }));
          await pause(dwell);
        }
        await scene.awaitAnswer(end.window.owner, deadline, following);
        // The picture of what is being dragged may be a window of its own.
        await send(() => whenClear(context, () => grip.drop({ ...goal, windows: undefined })));
      } finally {
        // The first failure is the one to tell.
        await grip.cancel().catch(() => {});
      }
      const droppedAt = now();
      return {
        postedAt: pressedAt,
        pacer,
        // What the drop sets off is no part of the drag's motion.
        motion: motion && (async () => motion),
        // An app may hide what is being dragged, and show it again when it refuses the drop.
        endsLater: () => pause(droppedAt + snapBack - now()),
      };
    };
  },
});
