import { loadSharp, toSharp } from '../model/image-codec.js';
import type { Driver } from '../ports/driver.js';

/** One PNG of the app's own windows, placed as on screen over a plain ground. Undefined when it has none. */
export async function pictureOfWindows(driver: Driver): Promise<Buffer | undefined> {
  const windows = await driver.windows.list();
  if (windows.length === 0) return undefined;
  const sharp = await loadSharp();
  const frames = windows.map(({ bounds }) => bounds);
  const left = Math.min(...frames.map(({ x }) => x));
  const top = Math.min(...frames.map(({ y }) => y));
  const width = Math.ceil(Math.max(...frames.map((frame) => frame.x + frame.width)) - left);
  const height = Math.ceil(Math.max(...frames.map((frame) => frame.y + frame.height)) - top);
  const layers = [];
  for (const window of windows) {
    const { x, y, ...size } = window.bounds;
    if (await driver.accessibility?.showsUsersFiles?.(window)) continue;
    // A capture has more pixels than points on a dense display.
    const input = await (await toSharp(await driver.windows.capture(window)))
      .resize(Math.floor(size.width), Math.floor(size.height), { fit: 'fill' })
      .png()
      .toBuffer();
    const place = { left: Math.floor(x - left), top: Math.floor(y - top) };
    // A window without a frame would melt into the one behind it.
    const outline = `<svg width="${Math.floor(size.width)}" height="${Math.floor(size.height)}"><rect width="100%" height="100%" fill="none" stroke="#808080" stroke-width="2"/></svg>`;
    layers.push({ input, ...place }, { input: Buffer.from(outline), ...place });
  }
  return sharp({ create: { width, height, channels: 3, background: '#808080' } })
    .composite(layers)
    .png()
    .toBuffer();
}
