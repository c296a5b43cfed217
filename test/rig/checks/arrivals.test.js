import test from 'ava';
import sharp from 'sharp';
import { Arrivals } from '../../../dist/rig/checks/arrivals.js';

const size = { width: 240, height: 120 };

async function frame(word = '') {
  const text = `<text x="22" y="70" font-family="sans-serif" font-size="13">${word}</text>`;
  const svg = `<svg width="240" height="120"><rect width="240" height="120" fill="#fff"/>${text}</svg>`;
  const bytes = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  return { x: 0, y: 0, ...size, pixels: new Uint32Array(Uint8Array.from(bytes).buffer) };
}

/** For each word that came and went in these frames, whether it is taken for one that is known. */
async function familiarity(...words) {
  const [first, ...rest] = await Promise.all(words.map(frame));
  const arrivals = new Arrivals(first, 0);
  for (const [index, image] of rest.entries()) arrivals.add({ ...image, at: 100 * (index + 1) });
  return arrivals.all.filter(({ until }) => until < Infinity).map((word) => arrivals.isFamiliar(word));
}

for (const [when, words] of [
  ['at neither end', ['', 'Error', '']],
  ['in the first frame', ['Error', '', 'Error', '']],
  ['in the last frame', ['', 'Error', '', 'Error']],
])
  test(`a word that blinks and shows ${when} is a stranger`, async (t) => {
    t.deepEqual(await familiarity(...words), [false]);
  });

test('a word on the way from one text to another is familiar', async (t) => {
  t.deepEqual(await familiarity('Ready', 'Saving', 'Done'), [true]);
});
