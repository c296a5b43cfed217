import { inflate, intersect, type Rect, sameRect, union } from '../model/geometry.js';
import { blankImage, crop, type Image } from '../model/image.js';
import type { Absent } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import { pngOfWindows } from './picture.js';
import type { ScreenHistory } from './screen-history.js';

const longestSide = 1280;
const mostSpare = 2;

/** The app's windows at one moment, copied from the frames. */
export interface Snapshot {
  screen: ScreenHistory;
  /** How many patches had come. */
  patches: number;
  image: Image;
  /** Only these parts of `image` are the app's. */
  windows: Rect[];
  png(): Promise<Buffer>;
}

/** Takes snapshots into memory that it uses again, so that no garbage is left to be collected on the clock. */
export class Snapshots {
  private taken: Snapshot[] = [];
  private spare: Image[] = [];

  /** As they were just before a time, or else as they are now. */
  take(screen: ScreenHistory, all: readonly AppWindow[], time = Infinity): Snapshot | Absent {
    const windows = all.flatMap(({ bounds }) => intersect(inflate(bounds, 0), screen.frames.screen) ?? []);
    const rect = windows.reduce<Rect | undefined>(union, undefined);
    if (!rect) return { why: `The app had no window${all.length > 0 ? ' on the screen that is watched' : ''}.` };
    const patches = screen.countAt(time);
    if (patches === undefined) return { why: 'The app drew more during this step than the rig can keep in memory.' };
    const last = this.taken.at(-1);
    if (last?.screen === screen && last.patches === patches && JSON.stringify(last.windows) === JSON.stringify(windows))
      return last;
    const image = this.spare.find((one) => sameRect(one, rect)) ?? blankImage(rect);
    this.spare = this.spare.filter((one) => one !== image);
    const parts = (): Image[] => windows.map((window) => crop(image, window));
    const snapshot = {
      screen,
      patches,
      windows,
      image: screen.paint(image, patches),
      png: () => pngOfWindows(parts(), longestSide),
    };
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
