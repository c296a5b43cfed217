import test from 'ava';
import sharp from 'sharp';
import { examine, examineUnder } from '../../../dist/rig/checks/pixels.js';
import { fromPng } from '../../../dist/rig/model/image-codec.js';
import { titleBarHeight } from '../../../dist/rig/ui/title-bar.js';

const size = { width: 200, height: 100 };
const framed = async (contents) => {
  const frame =
    '<rect width="200" height="100" rx="10" fill="#eee" stroke="#888"/><circle cx="14" cy="14" r="6" fill="red"/>';
  return fromPng(
    await sharp(Buffer.from(`<svg width="200" height="100">${frame}${contents}</svg>`), { density: 144 })
      .png()
      .toBuffer(),
  );
};

test('a window with nothing but its title bar is blank', async (t) => {
  const accessibility = {
    rootOf: async () => 'window',
    childrenOf: async () => ['contents', 'close'],
    read: async (ref) => ({ role: { isChrome: ref === 'close' } }),
    boundsOf: async () => ({ x: 8, y: 8, width: 12, height: 12 }),
  };
  const titleBar = await titleBarHeight({ windows: { drawsTitleBars: true }, accessibility }, {});
  t.is(titleBar, 28);
  t.is(examine(await framed('')).emptiness, undefined);
  t.is(examineUnder(await framed(''), titleBar, size).emptiness, 'blank');
  t.is(examineUnder(await framed('<rect x="20" y="40" width="9" height="9"/>'), titleBar, size).emptiness, undefined);
});

test('a window has no title bar only if its tree says so', async (t) => {
  const heightWith = (children, alive) =>
    titleBarHeight(
      {
        windows: { drawsTitleBars: true },
        accessibility: {
          rootOf: async () => 'window',
          childrenOf: async () => children,
          read: async (ref) => (alive.includes(ref) ? { role: {} } : undefined),
        },
      },
      {},
    );
  t.is(await heightWith([], ['window']), 0);
  t.is(await heightWith([], []), undefined);
  t.is(await heightWith(['close'], ['window']), undefined);
});
