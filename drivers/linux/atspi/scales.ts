import type { Size } from '../../../rig/model/geometry.js';
import { type Outline, sameTitle } from '../../../rig/model/join.js';
import type { AppWindow } from '../../../rig/model/windows.js';
import { rounded } from '../x11/screen.js';
import type { XWindowSystem } from '../x11/window-system.js';
import type { XWindow } from '../x11/windows.js';

/** A toolkit may leave a frame of this width out of a window's size. */
export const widestFrame = 6;
const rounding = 1.5;
const usualScales = [1, 2, 3, 4, 1.5, 1.25, 1.75, 2.5];

/** The pixels a unit at which a window has this size. */
function scaleBetween(pixels: Size, units: Size): number | undefined {
  return [...usualScales, pixels.width / units.width].find((scale) => {
    const across = pixels.width / scale - units.width;
    const down = pixels.height / scale - units.height;
    return Math.abs(across - down) <= rounding && across >= -rounding && across <= 2 * widestFrame;
  });
}

/**
 * Some toolkits give places in pixels, and others in units of their own, whose size only they know. So that is
 * measured for each process, by its windows.
 */
export class Scales {
  /** By PID, pixels a unit. */
  private readonly known = new Map<number, number>();

  constructor(
    private readonly windows: Pick<XWindowSystem, 'list'>,
    /** Pixels a point. */
    private readonly displayScale: number,
  ) {}

  /** The windows, each in the units of its own toolkit. */
  async list(): Promise<XWindow[]> {
    return (await this.windows.list()).map((window) => ({
      ...window,
      bounds: rounded(window.pixels, 1 / this.of(window)),
    }));
  }

  pointsAUnit(window: AppWindow): number {
    return this.of(window) / this.displayScale;
  }

  /** While a window is being resized, its two sizes may differ by any factor. They do not agree by chance. */
  isCertain({ owner }: AppWindow): boolean {
    return this.known.get(owner.pid) === 1;
  }

  /** `tops` are what the toolkit says of some windows, of which one may be this. */
  measure(window: XWindow, tops: readonly Outline[]): void {
    if (this.isCertain(window) || window.transient) return;
    const titled = tops.filter((top) => sameTitle(top, window));
    const scales = (titled.length > 0 ? titled : tops).map(({ bounds }) => scaleBetween(window.pixels, bounds));
    const scale = [this.known.get(window.owner.pid), 1, ...scales].find((one) => one && scales.includes(one));
    if (scale) this.known.set(window.owner.pid, scale);
  }

  private of({ owner }: AppWindow): number {
    return this.known.get(owner.pid) ?? 1;
  }
}
