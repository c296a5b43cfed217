import test from 'ava';
import { fromPng } from '../../../dist/rig/model/image-codec.js';
import { pictureOfWindows } from '../../../dist/rig/ui/picture.js';

const [ground, red, blue] = [0xff808080, 0xffff0000, 0xff0000ff];

/** The middle row of the picture of windows that are 3 points high, captured at two pixels a point. */
async function rowOf(...windows) {
  const list = async () => windows.map(([x, width, colour]) => ({ bounds: { x, y: 7, width, height: 3 }, colour }));
  const capture = async ({ bounds: { width }, colour }) => ({
    x: 0,
    y: 0,
    width: 2 * width,
    height: 6,
    pixels: new Uint32Array(12 * width).fill(colour),
  });
  const { width, pixels } = await fromPng(await pictureOfWindows({ windows: { list, capture } }));
  return [...pixels.subarray(width, 2 * width)];
}

test('windows are placed as on screen, each with an outline', async (t) => {
  t.deepEqual(await rowOf([10, 6, red], [13, 4, blue]), [ground, red, red, ground, blue, blue, ground]);
});

test('what is transparent shows the ground, and a window of one point is only an outline', async (t) => {
  t.deepEqual(await rowOf([0, 3, 0], [3, 1, red]), [ground, ground, ground, ground]);
});
