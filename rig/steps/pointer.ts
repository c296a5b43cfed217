// What every input of the pointer waits for: a target that is in view, enabled, still and uncovered.

import { LRUCache } from 'lru-cache';
import { now, sleep } from '../base/clock.js';
import { failed } from '../base/fault.js';
import { quote } from '../base/words.js';
import { effectModuleOf } from '../effects/registry.js';
import type { Point } from '../model/geometry.js';
import type { Modifier } from '../model/keys.js';
import type { AppWindow } from '../model/windows.js';
import { Covered, type PointerTarget, type PostedAt } from '../ports/input.js';
import { type Spot, selectorOf } from '../schema/pointer.js';
import type { Match } from '../ui/match.js';
import type { Scene } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import { askToScroll } from './ask-to-scroll.js';
import type { StepContext } from './context.js';
import { focusWindow } from './focus.js';
import { targetInView } from './target.js';

const patience = 500;
const interval = 20;
/** A target that has kept its place for three frames is still. */
const stillTime = 50;
/** For each launch, where each spot was last found still. One that is there again need not be watched. */
const stillPlaces = new WeakMap<Scene, LRUCache<string, string>>();
const placeOf = ({ x, y }: Point): string => `${x},${y}`;

/** A spot that is ready for the pointer. */
export interface Aim {
  window: AppWindow;
  match?: Match;
  /** Where it was last seen. */
  target: PointerTarget;
  /** Where it is now. An `offset` is from the middle of an element. */
  locate(offset?: Point): Promise<PointerTarget>;
}

export function describeSpot(spot: Spot, { scene, scope }: StepContext): string {
  const selector = selectorOf(spot);
  const point = spot.at && `[${spot.at.x}, ${spot.at.y}]`;
  if (!selector) return scope.window ? `${point} in ${quote(scope.name)}` : `${point}`;
  return [point, scene.describe(selector, scope)].filter(Boolean).join(' of ');
}

export const withModifiers = (modifiers: readonly Modifier[] = []): string =>
  modifiers.length > 0 ? ` with ${modifiers.join('+')}` : '';

/** A point from the top left of an element, or else of its window. */
async function pointIn(scene: Scene, known: AppWindow, at: Point, match?: Match): Promise<PointerTarget> {
  const window = await scene.current(known);
  if (!window) throw failed(`The window ${quote(known.title)} closed unexpectedly.`);
  const { id, bounds, owner } = window;
  const box = match ? await match.engine.boundsOf({ ...match, window }) : { ...bounds, x: 0, y: 0 };
  if (!box) throw new Covered('blocked', 'The element has no place on screen.');
  if (at.x >= box.width || at.y >= box.height)
    throw new Covered(
      'failed',
      `The ${match ? 'element' : 'window'} is only ${box.width}×${box.height}, so the point is outside it.`,
    );
  return { x: bounds.x + box.x + at.x, y: bounds.y + box.y + at.y, owner, windows: [id] };
}

/** Waits until the pointer can go to a spot. Without `needsEnabled`, as for a tooltip, a disabled element will do. */
export async function aimAt(
  spot: Spot,
  context: StepContext,
  { needsEnabled = true, takesFocus = true } = {},
): Promise<Aim> {
  const { scene, scope, deadline, offClock } = context;
  const [selector, label] = [selectorOf(spot), describeSpot(spot, context)];
  let match = selector && (await targetInView(selector, context));
  const window = match?.window ?? (await scene.windowOf(scope, deadline));
  if (takesFocus && !window.transient) await focusWindow(context, window);
  const locate = (offset?: Point): Promise<PointerTarget> =>
    match && !spot.at
      ? match.engine.pointAt(match, offset)
      : pointIn(scene, match?.window ?? window, spot.at ?? { x: 0, y: 0 }, match);

  const awaited: Wording = { goal: 'it to be enabled, still and uncovered', unmet: `${label} did not answer` };
  const notYet = (unmet: string, cause?: Covered): undefined => {
    Object.assign(awaited, { unmet: `${label} ${unmet}`, status: cause?.status, seen: cause?.message });
  };
  let [last, isFirst]: [{ target: Point; since: number } | undefined, boolean] = [undefined, true];
  let hasMoved = false;
  const places = stillPlaces.get(scene) ?? new LRUCache<string, string>({ max: 500 });
  stillPlaces.set(scene, places);
  let mayScroll = !spot.at;
  const target = await scene.until(deadline, awaited, async () => {
    // An app may put a new element in the place of the one that was found.
    if (!isFirst && selector && match && (await match.engine.recheck(selector, match)) !== 'matches')
      [match, last] = [await targetInView(selector, context), undefined];
    isFirst = false;
    if (needsEnabled && match && !(await match.engine.isEnabled(match))) return notYet('did not become enabled');
    try {
      const target = await locate();
      await scene.driver.input.hitTest(target);
      if (!last && places.get(label) === placeOf(target)) return target;
      if (last?.target.x !== target.x || last.target.y !== target.y) {
        hasMoved ||= last !== undefined;
        if (last) notYet('did not stop moving');
        last = { target, since: now() };
      } else if (now() - last.since >= stillTime) return target;
      // The wait for a target that moves is the app's time.
      await (hasMoved ? sleep(stillTime) : offClock('rest', () => sleep(stillTime)));
      return undefined;
    } catch (error) {
      if (!(error instanceof Covered)) throw error;
      last = undefined;
      // A fixed header or footer covers what is at the edge of a page, until that is scrolled.
      const covered = mayScroll && error.status === 'failed' && match;
      if (covered) {
        mayScroll = false;
        await offClock('search', () => askToScroll(covered, context));
      }
      return notYet('could not be reached', error);
    }
  });
  places.set(label, placeOf(target));
  context.noteTarget(match, target);
  return { window: match?.window ?? window, match, target, locate };
}

export const seeingPointer = { goal: 'the app to see the pointer', unmet: 'The app did not answer' };

/** A highlight under the pointer is no effect. So where pixels are compared, the pointer is there before they are. */
export async function hoverFirst(
  locate: () => Promise<PointerTarget>,
  context: StepContext,
): Promise<Point | undefined> {
  const { scene, step, deadline } = context;
  if (!step.effects.some((effect) => effectModuleOf(effect).comparesPixels)) return undefined;
  const hover = async (): Promise<PointerTarget> => {
    const target = await locate();
    await scene.driver.input.hover(target);
    return target;
  };
  const target = await context.send(() => whenClear(context, hover));
  await scene.awaitAnswer(target.owner, deadline, seeingPointer);
  return target;
}

/** Aims again while the driver refuses the input: a popup may be on screen before it has been laid out. */
export async function whenClear<T>({ deadline }: StepContext, input: () => Promise<T>): Promise<T> {
  const end = now() + Math.min(patience, (deadline.limit - deadline.elapsed) / 2);
  for (;;) {
    try {
      return await input();
    } catch (error) {
      if (!(error instanceof Covered) || now() >= end) throw error;
    }
    await sleep(interval, deadline.signal);
  }
}

export const clickWhenClear = (context: StepContext, locate: () => Promise<PointerTarget>): Promise<PostedAt> =>
  whenClear(context, async () => context.scene.driver.input.click(await locate()));
