import type { Rect } from '../model/geometry.js';
import { inflate, intersect, sameRect, union } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { blankImage, crop, fill, opaque, paste } from '../model/image.js';
import { toSharp } from '../model/image-codec.js';
import type { Absent } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import type { Moment, ScreenHistory } from './screen-history.js';

const ground = 0x808080;
const mostSpare = 2;

/** The app's windows at one moment, copied from the frames. */
export interface Snapshot {
  screen: ScreenHistory;
  /** How many patches had come. */
  patches: number;
  image: Image;
  /** Only these parts of `image` are the app's. */
  windows: Rect[];
}

/** Takes snapshots into memory that it uses again, so that no garbage is left to be collected on the clock. */
export class Snapshots {
  private taken: Snapshot[] = [];
  private spare: Image[] = [];

  take(screen: ScreenHistory, all: readonly AppWindow[], moment: Moment): Snapshot | Absent {
    const windows = all.flatMap(({ bounds }) => intersect(inflate(bounds, 0), screen.frames.screen) ?? []);
    const rect = windows.reduce<Rect | undefined>(union, undefined);
    if (!rect) return { why: `The app had no window${all.length > 0 ? ' on the screen that is watched' : ''}.` };
    const patches = screen.countAt(moment);
    if (patches === undefined) return { why: 'The app drew more during this step than the rig can keep in memory.' };
    const last = this.taken.at(-1);
    if (last?.screen === screen && last.patches === patches && JSON.stringify(last.windows) === JSON.stringify(windows))
      return last;
    const image = this.spare.find((one) => sameRect(one, rect)) ?? blankImage(rect);
    this.spare = this.spare.filter((one) => one !== image);
    const snapshot = { screen, patches, windows, image: screen.paint(image, patches) };
    this.taken.push(snapshot);
    return snapshot;
  }

  /** The others must not be used again. */
  keepOnly(kept: ReadonlySet<Snapshot>): void {
    const freed = this.taken.filter((one) => !kept.has(one));
    this.spare = [...this.spare, ...freed.map(({ image }) => image)].slice(-mostSpare);
    this.taken = this.taken.filter((one) => kept.has(one));
  }
}

/** The windows as they were placed on screen, over a plain ground. */
export async function pngOf(
  { image, windows }: Pick<Snapshot, 'image' | 'windows'>,
  longestSide = 1280,
): Promise<Buffer> {
  const parts = windows.map((window) => crop(image, window));
  const placed = paste(fill(blankImage(image), image, ground), parts);
  return (await toSharp(opaque(placed)))
    .resize(longestSide, longestSide, { fit: 'inside', withoutEnlargement: true })
    .removeAlpha()
    .png()
    .toBuffer();
}
