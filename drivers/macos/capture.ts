import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { now, sleep } from '../../rig/base/clock.js';
import { blocked, type Fault, ifAnswered, messageOf, Unanswered } from '../../rig/base/fault.js';
import { inflate, moved, type Size, sameRect, scaled } from '../../rig/model/geometry.js';
import { fill, type Image, isFlat } from '../../rig/model/image.js';
import { fromPng } from '../../rig/model/image-codec.js';
import { requirePublic } from '../../rig/model/windows.js';
import { complaintOf } from '../../rig/process/host.js';
import type { LaunchedApp } from './launched-app.js';
import type { Tools } from './mac.js';
import type { MacWindow, Windows } from './windows.js';

const opaqueBlack = 0xff000000;
/** A window is listed before it is drawn, and is scaled while it opens. */
const settleTime = 1500;
const retryPause = 50;

const broken = (how: string): Fault =>
  blocked(
    `Captures do not work on this Mac: ${how} Allow Screen Recording for the terminal or agent that starts apprig, restart that, and run "apprig selftest --only capture".`,
    'host',
  );

/**
 * One window, without its shadow, and without the sheets and other windows that are attached to it or that it is
 * attached to. The tool's exit status is unreliable, so the picture itself is decoded.
 */
export async function captureWindow(tools: Tools, number: number, scratch: string): Promise<Image | string> {
  const file = join(scratch, `${randomUUID()}.png`);
  try {
    const result = await tools.attempt('screencapture', '-x', '-o', '-a', '-t', 'png', `-l${number}`, file);
    return await readFile(file)
      .then(fromPng)
      .catch(() => `no valid picture came of the window. ${complaintOf('screencapture', result)}`);
  } catch (error) {
    throw broken(messageOf(error));
  } finally {
    await rm(file, { force: true });
  }
}

/** Bounds may lie between two pixels. */
function isOfSize(image: Size, { width, height }: Size): boolean {
  const density = Math.max(1, Math.round(image.width / width));
  return Math.abs(image.width - density * width) <= density && Math.abs(image.height - density * height) <= density;
}

/** The system draws a title bar whatever the app does, so a capture that works has it. */
async function lacksTitleBar(app: LaunchedApp, windows: Windows, window: MacWindow): Promise<boolean> {
  const all = await windows.list();
  for (const one of [window, ...all.filter(({ id }) => id !== window.id)]) {
    const surface = await windows.surfaceOf(one, all);
    if (!surface || (await one.isPrivate?.()) || !(await app.ask('closeButton', surface.ref))) continue;
    const image = one === window || (await app.capture(one.number));
    return typeof image !== 'object' || isFlat(image);
  }
  return false;
}

/** The picture, or what is wrong with it. */
async function checkedCapture(app: LaunchedApp, windows: Windows, window: MacWindow): Promise<Image | string> {
  const image = await app.capture(window.number);
  if (typeof image === 'string') return image;
  const { width, height } = window.bounds;
  if (!isOfSize(image, window.bounds))
    return `a window of ${width}×${height} points gave a picture of ${image.width}×${image.height} pixels, which may hold another window.`;
  const isEmpty = isFlat(image) && (await ifAnswered(lacksTitleBar(app, windows, window)));
  return isEmpty ? 'they are empty, and lack even the title bar that macOS draws.' : image;
}

/** A private window that lies over this one is blacked out too, lest a version of the tool include it. */
export async function capturePublic(app: LaunchedApp, windows: Windows, window: MacWindow): Promise<Image> {
  await requirePublic(window);
  for (const start = now(); ; await sleep(retryPause)) {
    const isLastTry = now() - start >= settleTime;
    const before = await windows.privateAreas();
    const image = await checkedCapture(app, windows, window);
    if (typeof image !== 'string') {
      const { x, y, width } = window.bounds;
      for (const area of [...before, ...(await windows.privateAreas())])
        fill(image, inflate(scaled(moved(area, { x: -x, y: -y }), image.width / width), 0), opaqueBlack);
      return image;
    }
    const current = (await windows.list()).find(({ id }) => id === window.id);
    if (!current || !sameRect(current.bounds, window.bounds))
      throw new Unanswered('The window closed or moved while it was captured.');
    if (isLastTry) throw broken(image);
  }
}
