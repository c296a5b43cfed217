// A tree may give as showing what is transparent, squeezed to nothing or placed beyond its window.

import { ifAnswered } from '../base/fault.js';
import type { ElementFacts, Role } from '../model/elements.js';
import { inflate, intersect, moved, type Rect, scaled } from '../model/geometry.js';
import { isFlat } from '../model/image.js';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import { matchesWhole } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import { isCutOff } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import type { Scene, Scope } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';

/** A page may hide a checkbox or a field under what it draws in its place, and a container need draw nothing. */
const drawingTheirName: (Role | undefined)[] = ['text', 'button', 'link', 'tab', 'menuitem', 'listitem', 'cell'];
const margin = 2;

/** In a browser, a plain box has its text as its value. */
const mustDraw = ({ role, name, value }: Pick<ElementFacts, 'role' | 'name' | 'value'>): boolean =>
  /[\p{L}\p{N}]/u.test(
    drawingTheirName.includes(role.portable) ? name + value : role.portable === 'group' ? value : '',
  );

/** The frames are quick to ask, and a capture must agree with them. */
async function isBlank({ pixels, driver }: Scene, window: AppWindow, bounds: Rect): Promise<boolean> {
  const picture = await pixels.pictures.quick(window);
  const place = inflate(bounds, margin);
  if (!picture || picture.covered.some((part) => intersect(part, place))) return false;
  if (!isFlat(picture.image, inflate(scaled(place, picture.density), 0))) return false;
  const capture = await driver.windows.capture(picture.window);
  return isFlat(capture, inflate(scaled(place, capture.width / picture.window.bounds.width), 0));
}

async function whyUnseen(scene: Scene, match: Match, windows: readonly AppWindow[]): Promise<string | undefined> {
  const window = windows.find(({ id }) => id === match.window.id);
  const facts = await scene.accessibility.read(match.ref, ['role', 'name', 'value']);
  const bounds = window && facts && mustDraw(facts) && (await match.engine.boundsOf({ ...match, window }));
  if (!window || !bounds) return undefined;
  if (bounds.width <= 1 || bounds.height <= 1) return 'it has no size';
  const place = moved(bounds, window.bounds);
  // The items of a menu belong to a window that they hang out of.
  if (!intersect(place, window.bounds))
    return windows.some((other) => intersect(place, other.bounds)) ? undefined : 'it lies outside its window';
  const isUndrawn = (await isBlank(scene, window, bounds)) && !(await isCutOff(match).catch(() => false));
  return isUndrawn ? 'nothing is drawn in its place' : undefined;
}

/** Waits, off the clock, until the `least` number of matches is reached without those that a person cannot see. */
export async function requireSeen(
  selector: ElementSelector,
  found: readonly Match[],
  least: number,
  scope: Scope,
  context: StepContext,
): Promise<void> {
  const { scene, deadline, step } = context;
  const wantsBlank = selector.value !== undefined && matchesWhole(selector.value, '', scene.variables);
  if (selector.showing || wantsBlank || isOfPixels(selector) || !scene.pixels.screen || scene.finder.isMeasured) return;
  const label = scene.describe(selector, scope);
  const wording: Wording = {
    goal: `${label} to be drawn`,
    unmet: `${label} did not come into sight`,
    code: 'not-drawn',
  };
  let known: readonly Match[] | undefined = found;
  const areSeen = async (): Promise<boolean> => {
    const matches = known ?? (await scene.search(selector, scope, 0));
    known = undefined;
    const windows = await scene.allWindows();
    let needed = Math.min(least, matches.length);
    for (const match of matches) {
      if (needed === 0) break;
      const reason = await ifAnswered(whyUnseen(scene, match, windows));
      if (reason) wording.seen = `The accessibility tree has a match, but ${reason}. "showing: any" would count that.`;
      else needed -= 1;
    }
    return needed === 0;
  };
  await context.offClock('frames', () =>
    scene.stopwatch.within(step.timeout, deadline, (within) => scene.until(within, wording, areSeen)),
  );
}
