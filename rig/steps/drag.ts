import { now, sleep } from '../base/clock.js';
import { union } from '../model/geometry.js';
import { modifiers, type Spot, type SpotDefinition, spot } from '../schema/pointer.js';
import * as values from '../schema/values.js';
import type { OneOrMany, Reads } from '../schema/written.js';
import { MotionWatch } from '../ui/motion-watch.js';
import { inputStep } from './define.js';
import { moveHeld, pressButton, releaseButton } from './grip.js';
import { Pacer } from './pacer.js';
import { type Aim, aimAt, describeSpot, hoverFirst, whenClear, withModifiers } from './pointer.js';
import { restBefore } from './rest.js';

/** A drop that is refused slides back within this. */
const snapBack = 400;

export interface Drag {
  from: Spot;
  via: Spot[];
  to: Spot;
  for: number;
}

type WrittenDrag = { from: SpotDefinition; via?: OneOrMany<SpotDefinition>; to: SpotDefinition; for?: string };

const mostCorners = 100;

const settings: Reads<WrittenDrag, Drag> = values.onDemand(() =>
  values.fields({
    from: spot,
    via: values
      .oneOrMany(spot)
      .refine(({ length }) => length <= mostCorners, `A drag goes via at most ${mostCorners} places.`)
      .default([]),
    to: spot,
    for: values.milliseconds.default(300),
  }),
);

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
  async prepare({ drag: { from, via, to, for: span }, modifiers: held }, context) {
    const { scene, deadline } = context;
    const { screen } = context.session;
    const pause = (time: number): Promise<void> => sleep(Math.max(0, time), deadline.signal);
    scene.held.requireUp();
    const passive = { needsEnabled: false, takesFocus: false };
    const stops: Aim[] = [];
    for (const corner of via) stops.push(await aimAt(corner, context, passive));
    const end = await aimAt(to, context, passive);
    const start = await aimAt(from, context);
    // Bringing the start into view may have scrolled the others away.
    const corners = await Promise.all(stops.map(({ locate }) => whenClear(context, locate)));
    const goal = await whenClear(context, end.locate);
    await restBefore(start.target, context);
    await hoverFirst(start.locate, context);

    return async () => {
      const { pressedAt } = await pressButton(start.locate, { modifiers: held }, context);
      const region = union(start.window.bounds, end.window.bounds);
      const motion = screen && MotionWatch.start(screen, { region, since: pressedAt, filmed: region });
      const pacer = new Pacer(pressedAt, span);
      await moveHeld({ via: corners, to: goal, span, pacer, afterMove: () => motion?.catchUp() }, context);
      await releaseButton(context);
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
