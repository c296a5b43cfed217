import test from 'ava';
import sharp from 'sharp';
import { findImage } from '../../../dist/rig/checks/image-match.js';
import { fromPng } from '../../../dist/rig/model/image-codec.js';

const signs = {
  play: '<path d="M8 6L19 12L8 18Z"/>',
  pause: '<path d="M7 6h4v12h-4zM13 6h4v12h-4z"/>',
  plus: '<path d="M6 12.5h13M12.5 6v13" stroke="black"/>',
  minus: '<path d="M6 12.5h13" stroke="black"/>',
};
const button = (sign, face = '#ccc') => `<circle cx="12" cy="12" r="11" fill="${face}"/>${signs[sign]}`;
const drawn = async (size, density, body) =>
  fromPng(
    await sharp(Buffer.from(`<svg width="${size}" height="${size}">${body}</svg>`), { density: 72 * density })
      .png()
      .toBuffer(),
  );
const ground = (colour) => `<rect width="99" height="99" fill="${colour}"/>`;
const at = (x, y, body) => `<g transform="translate(${x} ${y})">${body}</g>`;
const outcomes = async (image, picture, density) =>
  (await findImage(image, picture, density)).map(({ isMatch, bounds }) => [
    isMatch,
    Math.round(bounds.x / density),
    Math.round(bounds.y / density),
  ]);

for (const cutAt of [1, 2])
  for (const shownAt of [1, 2])
    test(`an image cut at ${cutAt}× is found at ${shownAt}×, and another sign on the same button is not`, async (t) => {
      for (const [sign, other] of [
        ['play', 'pause'],
        ['plus', 'minus'],
        ['minus', 'plus'],
      ]) {
        const image = await drawn(24, cutAt, ground('white') + button(sign));
        const picture = await drawn(80, shownAt, ground('white') + at(7, 9, button(other)) + at(41, 33, button(sign)));
        t.deepEqual(
          (await outcomes(image, picture, shownAt)).filter(([isMatch]) => isMatch),
          [[true, 41, 33]],
          sign,
        );
      }
    });

test('a highlight comes close, and another colour does not', async (t) => {
  const image = await drawn(24, 1, ground('white') + button('play'));
  const picture = await drawn(
    80,
    1,
    ground('white') + at(7, 9, button('play', '#9ae')) + at(41, 33, button('play', 'red')),
  );
  t.deepEqual(await outcomes(image, picture, 1), [[false, 7, 9]]);
});

test('what is transparent in an image matches any ground', async (t) => {
  const picture = await drawn(80, 1, ground('teal') + at(7, 9, button('play')) + at(41, 33, button('play')));
  t.deepEqual(await outcomes(await drawn(24, 1, button('play')), picture, 1), [
    [true, 7, 9],
    [true, 41, 33],
  ]);
});
