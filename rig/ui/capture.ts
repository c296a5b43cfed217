import { now, sleep } from '../base/clock.js';
import type { Capture } from '../checks/appearance.js';
import { tallestTitleBar } from '../checks/appearance.js';
import { decode, examine, examineUnder } from '../checks/pixels.js';
import type { AppWindow } from '../model/windows.js';
import type { Driver } from '../ports/driver.js';
import { titleBarHeight } from './title-bar.js';

const retryPause = 50;

/** A window is painted some time after it appears. Gives the first capture that is right, or else the last. */
export async function captureUntil(
  driver: Driver,
  window: AppWindow,
  patience: number,
  signal: AbortSignal,
  isRight: (capture: Capture) => Promise<boolean>,
): Promise<Capture> {
  let titleBar: number | undefined;
  for (const start = now(); ; await sleep(retryPause, signal)) {
    titleBar ??= await titleBarHeight(driver, window);
    const png = await driver.windows.capture(window);
    const pixels = await decode(png);
    const seen = titleBar === 0 ? examine(pixels) : examineUnder(pixels, titleBar ?? tallestTitleBar, window.bounds);
    const isUnsure = titleBar === undefined && seen.emptiness !== undefined && !examine(pixels).emptiness;
    const capture = { png, pixels, isUnsure, ...seen };
    if ((!capture.emptiness && (await isRight(capture))) || now() - start > patience) return capture;
  }
}
