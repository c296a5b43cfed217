import test from 'ava';
import fc from 'fast-check';
import { shiftBetween } from '../../../dist/rig/checks/scroll-shift.js';
import { blankImage } from '../../../dist/rig/model/image.js';

const size = { x: 0, y: 0, width: 100, height: 100 };

/** A view of a list whose rows have 8 lines of their own and 12 of ground. */
function viewAt(offset, axis) {
  const image = blankImage(size);
  for (const index of image.pixels.keys()) {
    const [x, y] = [index % size.width, Math.floor(index / size.width)];
    const [along, across] = axis === 'y' ? [y + offset, x] : [x + offset, y];
    image.pixels[index] = along % 20 < 8 && across < 30 ? along * 31 + across : 0xffffff;
  }
  return image;
}

test('a shift is measured either way, and is unknown when two images share no row', (t) => {
  const offset = fc.nat(200);
  fc.assert(
    fc.property(offset, offset, fc.constantFrom('x', 'y'), (from, to, axis) => {
      const [shift, distance] = [shiftBetween(viewAt(from, axis), viewAt(to, axis), axis), Math.abs(to - from)];
      if (distance <= 80) t.is(shift, distance);
      else t.true(shift === undefined || (shift === distance && distance < 100));
    }),
    { seed: 16, numRuns: 200 },
  );
});
