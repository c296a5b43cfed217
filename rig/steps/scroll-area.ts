import { now, sleep } from '../base/clock.js';
import { shiftBetween } from '../checks/scroll-shift.js';
import { inflate, type Rect } from '../model/geometry.js';
import { crop, type Image, type Patch } from '../model/image.js';
import { resize } from '../model/image-codec.js';
import { type AppWindow, requirePublic } from '../model/windows.js';
import type { Direction } from '../ports/input.js';
import type { Scene } from '../ui/scene.js';
import { untilStill } from '../ui/stillness.js';
import type { StepContext } from './context.js';

/** A scroll bar, and the glow at a list's end, lie within this of its edges. */
const edge = 24;
/** An app that has answered, and draws nothing in this time, had nothing to scroll. */
const drawWait = 100;
/** Smooth scrolling goes on after the wheel has stopped. Two frames of quiet end it. */
const quiet = 36;
const longestGlide = 600;

export const axisOf = (direction: Direction): 'x' | 'y' => (direction === 'up' || direction === 'down' ? 'y' : 'x');
export const sideOf = (direction: Direction): 'width' | 'height' => (axisOf(direction) === 'y' ? 'height' : 'width');

/** The part of a list in which only its contents move. Text starts at the left and top, so little is cut there. */
export function contentsOf({ x, y, width, height }: Rect, direction: Direction): Rect {
  const [across, down] = [width, height].map((length) => Math.min(edge, Math.floor(length / 5))) as [number, number];
  const [left, top] = axisOf(direction) === 'y' ? [0, down] : [across, 0];
  return { x: x + left, y: y + top, width: width - left - across, height: height - top - down };
}

/** Where there are no frames, a capture stands in for one. */
export async function capturedPatch({ driver }: Scene, window: AppWindow, region: Rect): Promise<Patch> {
  const bounds = inflate(window.bounds, 0);
  const { pixels } = await resize(await driver.windows.capture(window), bounds);
  return { ...crop({ ...bounds, pixels }, inflate(region, 0)), at: now() };
}

/** Runs `turn`, waits until the contents rest again, and says how far they have moved, as `shiftBetween` does. */
export async function shiftBy(
  turn: () => Promise<void>,
  { window, place, direction, unmet }: { window: AppWindow; place: Rect; direction: Direction; unmet: string },
  { scene, session: { screen }, deadline }: StepContext,
): Promise<number | undefined> {
  await requirePublic(window);
  const contents = inflate(contentsOf(place, direction), 0);
  const axis = axisOf(direction);
  const look = async (): Promise<Image> => screen?.current(contents) ?? capturedPatch(scene, window, contents);
  const before = await look();
  await turn();
  await scene.awaitAnswer(window.owner, deadline, { goal: 'the app to take the wheel', unmet });
  const { last } = await untilStill(before, {
    look,
    differs: (earlier, later) => shiftBetween(earlier, later, axis) !== 0,
    quiet,
    quietAtFirst: drawWait,
    limit: longestGlide,
    pause: () => sleep(quiet / 4, deadline.signal),
  });
  return shiftBetween(before, last, axis);
}
