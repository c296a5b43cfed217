/** A line as a reader gives it, with 8 pixels a character. One in brackets was read with a confidence of a half. */
export function lineOf(written, { x = 0, y = 0 } = {}) {
  const characters = [...written.matchAll(/\[(.)\]|./g)].map(([whole, unsure], index) => ({
    ...{ text: unsure ?? whole, confidence: unsure ? 0.5 : 1 },
    ...{ from: 8 * index, to: 8 * index + 8 },
  }));
  return { bounds: { x, y, width: 8 * characters.length, height: 12 }, characters };
}

/** A white picture with rectangles on it, each as x, y, width, height and a colour. */
export function imageWith(width, height, ...rects) {
  const pixels = new Uint32Array(width * height).fill(0xffffffff);
  for (const [x, y, across, down, colour = 0] of rects)
    for (let row = y; row < y + down; row += 1)
      pixels.fill(0xff000000 + colour, row * width + x, row * width + x + across);
  return { x: 0, y: 0, width, height, pixels };
}
