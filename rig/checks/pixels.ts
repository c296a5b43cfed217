import type { Rect, Size } from '../model/geometry.js';

/** Four bytes a pixel: red, green, blue and alpha. */
export interface Pixels extends Size {
  data: Buffer;
}

// Loaded when needed: most runs take no picture.
const loadSharp = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** With a `size`, the picture is scaled to it. */
export async function decode(png: Buffer, size?: Size): Promise<Pixels> {
  const image = (await loadSharp())(png)
    .resize(size?.width, size?.height, { fit: 'fill' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw();
  const { data, info } = await image.toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export const encode = async ({ data, width, height }: Pixels): Promise<Buffer> =>
  (await loadSharp())(data, { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

/** The mean luma of what is opaque, from 0 to 255, and why the picture is no evidence if it is none. */
export function examine({ data }: Pick<Pixels, 'data'>): { luma: number; emptiness?: 'fully transparent' | 'blank' } {
  let [opaque, total, least, most] = [0, 0, 255, 0];
  for (let at = 0; at < data.length; at += 4) {
    if ((data[at + 3] ?? 0) < 128) continue;
    const luma = 0.299 * (data[at] ?? 0) + 0.587 * (data[at + 1] ?? 0) + 0.114 * (data[at + 2] ?? 0);
    [opaque, total, least, most] = [opaque + 1, total + luma, Math.min(least, luma), Math.max(most, luma)];
  }
  // Rounded corners and dithering vary a plain colour by a little.
  return {
    luma: total / opaque,
    emptiness: opaque === 0 ? 'fully transparent' : most - least < 8 ? 'blank' : undefined,
  };
}

/** In points. A window's outline and its round corners lie within this. */
const rim = 8;

/** The same, for what is under a title bar and inside the outline. `size` is the window's, in points. */
export function examineUnder(pixels: Pixels, titleBar: number, size: Size): ReturnType<typeof examine> {
  const { data, width, height } = pixels;
  const [top, side] = [titleBar + 2, rim].map((points) => Math.ceil((points * width) / size.width)) as [number, number];
  const rows = Array.from({ length: Math.max(0, height - top - side) }, (_, row) =>
    data.subarray(4 * ((top + row) * width + side), 4 * ((top + row + 1) * width - side)),
  );
  return examine({ data: Buffer.concat(rows) });
}

export interface Difference {
  differing: number;
  compared: number;
  picture: Pixels;
}

/** Compares two pictures of one size outside the masks, which are in pixels. Anti-aliasing does not count. */
export async function differenceOf(actual: Pixels, baseline: Pixels, masks: readonly Rect[]): Promise<Difference> {
  const { default: pixelmatch } = await import('pixelmatch');
  const { width, height } = actual;
  const ignoreMask = new Uint8Array(width * height);
  for (const mask of masks) {
    const [left, right] = [Math.max(0, Math.floor(mask.x)), Math.min(width, Math.ceil(mask.x + mask.width))];
    for (let row = Math.max(0, Math.floor(mask.y)); row < Math.min(height, mask.y + mask.height); row += 1)
      if (left < right) ignoreMask.fill(1, row * width + left, row * width + right);
  }
  const data = Buffer.alloc(actual.data.length);
  const differing = pixelmatch(baseline.data, actual.data, data, width, height, { ignoreMask, threshold: 0.05 });
  return {
    differing,
    compared: ignoreMask.reduce((sum, masked) => sum + 1 - masked, 0),
    picture: { data, width, height },
  };
}
