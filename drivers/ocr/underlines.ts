// Menus and buttons underline a letter, and the network then reads an O as a Q.
import type { Image } from '../../rig/model/image.js';

/** Wipes each bar that lies under letters, apart from them and below the rest. `ink` is black on white. */
export function withoutUnderlines(ink: Image): Image {
  const { width, height } = ink;
  const pixels = ink.pixels.slice();
  const isInk = (x: number, y: number): boolean => ((pixels[y * width + x] ?? 255) & 255) < 170;
  const rows = Array.from({ length: height }, (_, y) => y);
  const lowest = Array.from({ length: width }, (_, x) => rows.findLast((y) => isInk(x, y)) ?? -1);
  const inked = lowest.filter((y) => y >= 0).sort((a, b) => a - b);
  const baseline = inked[inked.length >> 1] ?? 0;
  for (const y of rows.slice(Math.floor(0.7 * height))) {
    for (let from = 0, to = 0; from < width; from = to + 1) {
      for (to = from; to < width && isInk(to, y); ) to += 1;
      const columns = Array.from({ length: to - from }, (_, x) => from + x);
      const share = (test: (x: number) => boolean): number => columns.filter(test).length / columns.length;
      const isBar = columns.length >= 0.3 * height && (y > baseline || columns.length > 1.5 * height);
      // The tail of a g is joined to it, and an underscore has nothing above.
      const isApart = share((x) => isInk(x, y - 1)) < 0.15 && !isInk(from - 1, y - 1) && !isInk(to, y - 1);
      if (isBar && isApart && share((x) => rows.slice(0, y).some((above) => isInk(x, above))) > 0.5)
        pixels.fill(0xffffff, y * width + from, y * width + to);
    }
  }
  return { ...ink, pixels };
}
