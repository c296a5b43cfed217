import { intersect } from '../../../rig/model/geometry.js';
import { blankImage, bytesOf, type Image, opaque, paste } from '../../../rig/model/image.js';
import type { Connection } from './connection.js';
import type { XWindow } from './windows.js';

const zPixmap = 2;

/** Makes the server keep the pixels of each window that is shown from now on, also where another covers it. */
export async function keepCoveredPixels({ extension, root }: Connection): Promise<void> {
  const composite = await extension('composite');
  composite.RedirectSubwindows(root, composite.Redirect.Automatic);
}

/** X keeps no pixels for a part that is off screen, so that part is transparent. */
export async function captureWindow({ query, screen }: Connection, { xid, pixels: bounds }: XWindow): Promise<Image> {
  const capture = blankImage({ ...bounds, x: 0, y: 0 });
  const part = intersect(capture, { ...screen.pixels, x: -bounds.x, y: -bounds.y });
  if (!part) return capture;
  const { data } = await query('GetImage', zPixmap, xid, part.x, part.y, part.width, part.height, 0xffffffff);
  const shown = blankImage(part);
  data.copy(bytesOf(shown));
  return paste(capture, [opaque(shown)]);
}
