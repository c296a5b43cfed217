// The pointer while one of its buttons is down.
import { sleep } from '../base/clock.js';
import { failed } from '../base/fault.js';
import type { Point } from '../model/geometry.js';
import type { Click, Grip, PointerTarget, PostedAt } from '../ports/input.js';
import type { HeldInput } from '../ui/held-input.js';
import type { StepContext } from './context.js';
import { type Pacer, paceInterval } from './pacer.js';
import { whenClear } from './pointer.js';

/** A drop is agreed on in several messages, which a person's pause before letting go leaves time for. */
const dwell = 40;

const following = { goal: 'the app to follow the drag', unmet: 'The app did not follow the drag' };

export function heldButton({ scene }: StepContext): NonNullable<HeldInput['button']> {
  if (!scene.held.button) throw failed('No button is down. "mouseDown" presses one, until the end of its cycle.');
  return scene.held.button;
}

export function pressButton(locate: () => Promise<PointerTarget>, how: Click, context: StepContext): Promise<Grip> {
  const { held, driver } = context.scene;
  const press = async (): Promise<Grip> => {
    const at = await locate();
    held.button = { at, grip: await driver.input.grip(at, how) };
    return held.button.grip;
  };
  return context.send(() => whenClear(context, press));
}

/** Lets go where the pointer is. What is being dragged, or what the press has opened, may be a window of its own. */
export async function releaseButton(context: StepContext): Promise<PostedAt> {
  const { grip, at } = heldButton(context);
  const postedAt = await context.send(() => whenClear(context, () => grip.drop({ ...at, windows: undefined })));
  context.scene.held.button = undefined;
  return postedAt;
}

/** The moves along a path, each leg with its share of them and ending on its corner. */
function movesAlong(start: Point, corners: readonly Point[], count: number): Point[] {
  const legs = corners.map((to, index) => {
    const from = corners[index - 1] ?? start;
    return { from, to, length: Math.hypot(to.x - from.x, to.y - from.y) };
  });
  const whole = legs.reduce((total, { length }) => total + length, 0) || 1;
  return legs.flatMap(({ from, to, length }) => {
    const moves = Math.max(2, Math.round((count * length) / whole));
    const along = (axis: 'x' | 'y', move: number): number => from[axis] + ((to[axis] - from[axis]) * move) / moves;
    return Array.from({ length: moves }, (_, index) => ({ x: along('x', index + 1), y: along('y', index + 1) }));
  });
}

interface Path {
  via?: readonly Point[];
  to: PointerTarget;
  span: number;
  pacer: Pacer;
  afterMove?(): void;
}

/** Moves at a steady pace, and waits until the app has found what is under the pointer. */
export async function moveHeld({ via = [], to, span, pacer, afterMove }: Path, context: StepContext): Promise<void> {
  const { scene, deadline } = context;
  const button = heldButton(context);
  const { owner } = button.at;
  for (const [index, point] of movesAlong(button.at, [...via, to], span / paceInterval).entries()) {
    await pacer.turn(index + 1, deadline.signal);
    pacer.times.push(await deadline.race(button.grip.moveTo(point)));
    afterMove?.();
  }
  button.at = to;
  // A busy app starts its drag only now, and needs a move after that.
  for (const nudge of [1, 0]) {
    await scene.awaitAnswer(owner, deadline, following);
    await deadline.race(button.grip.moveTo({ x: to.x - nudge, y: to.y }));
    await sleep(dwell, deadline.signal);
  }
  await scene.awaitAnswer(to.owner, deadline, following);
}
