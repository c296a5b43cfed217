import test from 'ava';
import sharp from 'sharp';
import { wordsIn } from '../../../dist/rig/checks/text-like.js';
import { untoldWords } from '../../../dist/rig/checks/untold-words.js';

const size = { width: 240, height: 120 };

async function drawn(shapes, { ground = '#fff', density = 1 } = {}) {
  const svg = `<svg width="240" height="120"><rect width="240" height="120" fill="${ground}"/>${shapes}</svg>`;
  const bytes = await sharp(Buffer.from(svg), { density: 72 * density })
    .ensureAlpha()
    .raw()
    .toBuffer();
  const pixels = new Uint32Array(Uint8Array.from(bytes).buffer);
  return wordsIn({ x: 0, y: 0, width: size.width * density, height: size.height * density, pixels }, density);
}

const text = (points, fill) =>
  `<text x="22" y="70" font-family="sans-serif" font-size="${points}" fill="${fill}">Error</text>`;
const gradient = `<linearGradient id="g"><stop stop-color="#fff"/><stop offset="1" stop-color="#36a"/></linearGradient><rect width="240" height="120" fill="url(#g)"/>`;
const grid = [20, 90, 160]
  .map((x) => `<rect x="${x}" y="10" width="70" height="100" fill="none" stroke="#000"/>`)
  .join('');

for (const [what, shapes, options] of [
  ['small text', text(11, '#000')],
  ['large text', text(48, '#000')],
  ['grey text', text(13, '#999')],
  ['red text on a dark ground', text(13, '#e33'), { ground: '#222' }],
  ['text on a dense display', text(13, '#000'), { density: 2 }],
  ['text on a gradient', gradient + text(13, '#000')],
  ['text beside a line', grid + text(13, '#000')],
])
  test(`${what} is a word`, async (t) => {
    const [word] = await drawn(shapes, options);
    t.true(word?.bounds.x >= 18 && word.bounds.y < 70, JSON.stringify(word));
  });

for (const [what, shapes] of [
  ['a gradient', gradient],
  ['borders', grid],
  ['an icon', '<circle cx="40" cy="40" r="8" fill="none" stroke="#000"/><path d="M37 36v8M43 36v8" stroke="#000"/>'],
  [
    'noise',
    '<filter id="n"><feTurbulence baseFrequency="0.4"/></filter><rect width="240" height="120" filter="url(#n)"/>',
  ],
])
  test(`there is no word in ${what}`, async (t) => t.deepEqual(await drawn(shapes), []));

test('an element accounts only for as much writing as it tells of', (t) => {
  const root = { facts: { role: { portable: 'window' }, name: 'A long title' }, bounds: { x: 0, y: 0, ...size } };
  const isTold = (portable, facts, strokes, isLenient = false) => {
    const node = {
      parent: root,
      facts: { role: { portable }, ...facts },
      bounds: { x: 0, y: 0, width: 99, height: 20 },
    };
    const word = { bounds: { x: 4, y: 4, width: 40, height: 10 }, strokes };
    return untoldWords([{ ...word, parts: [word] }], [root, node], isLenient).length === 0;
  };
  t.true(isTold('cell', { name: 'Ready' }, 8));
  t.false(isTold('cell', { name: 'Ready' }, 40));
  t.false(isTold('cell', {}, 8));
  t.true(isTold('image', {}, 40));
  t.false(isTold('group', { name: 'Chart' }, 8));
  t.true(isTold('group', { name: 'Chart' }, 8, true));
});
