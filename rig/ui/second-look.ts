// A stream of frames or a tree may go on answering with less than there is. A capture is the second opinion.

import { briefly } from '../base/deadline.js';
import { inflate, intersect, type Rect } from '../model/geometry.js';
import { type Image, isFlat } from '../model/image.js';
import { resize } from '../model/image-codec.js';
import type { AppWindow } from '../model/windows.js';
import type { Scene } from './scene.js';
import type { Seen } from './seen.js';

const lookLimit = 5000;
const block = 16;
/** A caret fills no more. */
const mostByChance = 2;
/** A capture is smoothed as it shrinks, which spreads an edge this far. */
const blur = 3;

/** In the screen's points. */
async function captureOf({ driver }: Scene, window: AppWindow): Promise<Image | undefined> {
  if (await window.isPrivate?.()) return undefined;
  const bounds = inflate(window.bounds, 0);
  return { ...bounds, pixels: (await resize(await driver.windows.capture(window), bounds)).pixels };
}

/** Says so if a capture has something in a region where the frames have a plain ground. */
export function troubleWithFrames(scene: Scene, window: AppWindow, region: Rect): Promise<string | undefined> {
  return briefly(lookLimit, undefined, async () => {
    const { screen } = scene.pixels;
    const area = intersect(inflate(region, 0), inflate(window.bounds, -blur));
    const isInFront = scene.lastListed.findLast(({ bounds }) => intersect(bounds, region))?.id === window.id;
    const captured = screen?.frames.mayMiss && area && isInFront && (await captureOf(scene, window));
    if (!captured) return undefined;
    await screen.frames.flush();
    const streamed = screen.current(inflate(area, blur));
    let missed = 0;
    for (let y = area.y; streamed && y < area.y + area.height; y += block)
      for (let x = area.x; x < area.x + area.width; x += block) {
        const part = intersect({ x, y, width: block, height: block }, area);
        if (part && !isFlat(captured, part) && isFlat(streamed, inflate(part, blur))) missed += 1;
      }
    const trouble = 'The stream of frames lacks what a capture of the window shows.';
    return missed > mostByChance ? `${trouble} ${screen.frames.remedy}` : undefined;
  });
}

/** Says so if a window that had elements has none at all, and still draws something. */
export function troubleWithTree(scene: Scene, seen: Seen): Promise<string | undefined> {
  return briefly(lookLimit, undefined, async () => {
    const { accessibility } = scene;
    const window = await scene.frontWindow();
    const root = window && (await accessibility.rootOf(window));
    if (!root || !seen.hasChildOf(root) || (await accessibility.childrenOf(root)).length > 0) return undefined;
    const captured = await captureOf(scene, window);
    return captured && !isFlat(captured, inflate(captured, -block))
      ? 'The accessibility tree of the window has gone empty, although it still draws something. Run "apprig doctor". If accessibility works, find its contents with "ocr".'
      : undefined;
  });
}
