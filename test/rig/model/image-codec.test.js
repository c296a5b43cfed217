import test from 'ava';
import sharp from 'sharp';
import { fromPng, toPng } from '../../../dist/rig/model/image-codec.js';

const raw = { width: 256, height: 256 };

/** Every value of each channel, at every alpha. */
const bytesWith = (channels) =>
  Buffer.from(
    Array.from({ length: 256 * 256 }, (_, index) =>
      [index & 255, (index * 7) & 255, 255 - (index & 255), index >> 8].slice(0, channels),
    ).flat(),
  );

test('a stored picture is read and written without changing a pixel, also where it is transparent', async (t) => {
  const bytes = bytesWith(4);
  const image = await fromPng(
    await sharp(bytes, { raw: { ...raw, channels: 4 } })
      .png()
      .toBuffer(),
  );
  t.is(image.pixels[0x8001], 0x800107fe);
  t.true(
    bytes.equals(
      await sharp(await toPng(image))
        .raw()
        .toBuffer(),
    ),
  );
});

test('a picture without alpha or colour is read as opaque colours', async (t) => {
  const secondPixel = async (channels, space) =>
    (
      await fromPng(
        await sharp(bytesWith(channels), { raw: { ...raw, channels } })
          .toColourspace(space)
          .png()
          .toBuffer(),
      )
    ).pixels[1];
  t.is(await secondPixel(3, 'srgb'), 0xff0107fe);
  t.is(await secondPixel(1, 'b-w'), 0xff010101);
});
