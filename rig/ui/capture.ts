import { now, sleep } from '../base/clock.js';
import { type Capture, tallestTitleBar } from '../checks/appearance.js';
import { examine, examineUnder } from '../checks/pixels.js';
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
    const image = await driver.windows.capture(window);
    const seen = titleBar === 0 ? examine(image) : examineUnder(image, titleBar ?? tallestTitleBar, window.bounds);
    const isUnsure = titleBar === undefined && seen.emptiness !== undefined && !examine(image).emptiness;
    const capture = { image, isUnsure, ...seen };
    if ((!capture.emptiness && (await isRight(capture))) || now() - start > patience) return capture;
  }
}
