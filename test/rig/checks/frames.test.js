import test from 'ava';
import { now } from '../../../dist/rig/base/clock.js';
import { DrawnArea } from '../../../dist/rig/checks/drawn-area.js';
import { DrawnWindow } from '../../../dist/rig/checks/drawn-window.js';
import { gapsOf, hitchRatio, Motion } from '../../../dist/rig/checks/motion.js';
import { samplesFrom } from '../../../dist/rig/events/samples.js';
import { paste } from '../../../dist/rig/model/image.js';
import { fromPng } from '../../../dist/rig/model/image-codec.js';
import { awaitDrawn } from '../../../dist/rig/ui/await-drawn.js';
import { filmOf } from '../../../dist/rig/ui/film.js';
import { ScreenHistory } from '../../../dist/rig/ui/screen-history.js';

const [white, grey, black] = [0xffffff, 0xf0f0f0, 0];
const box = (x, y, width, height) => ({ x, y, width, height });
const whole = box(0, 0, 100, 40);
const patch = (at, rect, colour) => ({ ...rect, at, pixels: new Uint32Array(rect.width * rect.height).fill(colour) });
const blank = () => patch(0, whole, white);
const text = (at) => patch(at, box(10, 10, 40, 10), black);
const caret = (at, colour = black) => patch(at, box(60, 5, 1, 30), colour);

function after(detector, ...patches) {
  for (const one of patches) detector.add(one);
  return detector;
}
const area = (expected, ...patches) => after(new DrawnArea(blank(), { unmetAt: 0, ...expected }), ...patches).drawn;

test('an element is not drawn by a repaint of equal pixels, a caret or a plain ground', (t) => {
  t.is(area({}, patch(5, whole, white)), undefined);
  t.is(area({}, caret(5), caret(9, white), caret(12)), undefined);
  t.is(area({ appears: true }, patch(5, whole, black)), undefined);
  t.is(area({ mayBeCaret: true }, caret(5)).at, 5);
});

test('an element is drawn with its contents, and not with a fade or a caret before them, or a change after', (t) => {
  const drawn = area({ appears: true }, patch(2, whole, grey), caret(3), text(40), patch(90, box(70, 0, 8, 8), black));
  t.deepEqual(drawn, { at: 40, isClear: true });
});

test('what replaces a placeholder is drawn then, however many pixels they share', (t) => {
  const shortened = patch(300, box(40, 10, 10, 10), white);
  t.deepEqual(area({ unmetAt: 299 }, text(2), shortened), { at: 300, isClear: true });
  t.like(area({ unmetAt: 299 }, text(2), caret(300)), { at: 2, isEarly: true });
});

test('what was drawn and then undone does not count', (t) => {
  t.is(area({}, text(5), patch(9, whole, white)), undefined);
  t.is(area({}, text(5), patch(9, whole, white), text(30)).at, 30);
});

test('typed text is drawn when nearly all of it is', (t) => {
  const letters = [10, 20, 30, 40, 50].map((at) => patch(at, box(at, 10, 8, 10), black));
  t.deepEqual([area({}, ...letters).at, area({ isWhole: true }, ...letters).at], [30, 40]);
});

test('a frame from before the app last denied the effect is not the last word', (t) => {
  t.deepEqual(area({ unmetAt: 20 }, text(5)), { at: 5, isClear: false });
  t.deepEqual(area({ unmetAt: 300 }, text(5)), { at: 5, isClear: false, isEarly: true });
});

test('a window is not drawn by its ground, or by what moves behind it', (t) => {
  const window = (shownAt, ...patches) => after(new DrawnWindow(blank(), whole, shownAt), ...patches);
  t.like(window(1, patch(2, whole, grey)), { drawn: undefined, flatSince: 2 });
  t.deepEqual(window(1, patch(2, whole, grey), text(150)).drawn, { at: 150, isClear: true });
  t.is(window(undefined, text(5)).drawn, undefined);
  t.is(window(10, patch(2, whole, grey), text(3)).drawn, undefined);
});

test('a window is not drawn by a repaint around it, or of a small part', (t) => {
  const behind = () => paste(blank(), [text(0)]);
  const around = { ...patch(5, whole, white), painted: [box(-10, 0, 10, 40), box(100, 0, 10, 40)] };
  t.like(after(new DrawnWindow(behind(), whole, 1), around), { drawn: undefined, flatSince: undefined });
  const corners = [patch(5, box(0, 0, 4, 4), black), patch(6, box(96, 36, 4, 4), black)];
  t.like(after(new DrawnWindow(behind(), whole, 1), ...corners), { drawn: undefined, partlyAt: 5 });
  t.is(after(new DrawnWindow(behind(), whole, 1), ...corners, patch(600, box(0, 5, 100, 30), grey)).drawn.at, 600);
});

test('a motion has one frame for patches that come together, and none for a caret or equal pixels', (t) => {
  const moves = [text(0), patch(1, box(0, 30, 20, 5), black), text(16), caret(20), patch(33, whole, white)];
  t.deepEqual(after(new Motion(blank(), 16), ...moves).times, [0, 33]);
});

test('rows that move together are a frame of a scroll, and a spinner is not', (t) => {
  const row = (at, y) => patch(at, box(0, y, 50, 8), black);
  const motion = new Motion(blank(), 16, { contrast: 4, side: 'height', length: 13 });
  t.deepEqual(after(motion, row(0, 0), row(16, 10), row(32, 20), row(33, 30)).times, [32]);
});

test('a gap of over one and a half periods is late by its excess over one', (t) => {
  t.is(hitchRatio(gapsOf([0, 10, 25, 35]), 10), 0);
  t.is(hitchRatio(gapsOf([0, 10, 70, 80, 90, 100]), 10), 500);
});

test('a scroll that moves in a single frame has no hitch ratio to pass with', (t) => {
  const hitchOf = (times) =>
    samplesFrom('list', [
      { type: 'input', at: 0 },
      { type: 'effect', kind: 'own', at: 900 },
      { type: 'frame', at: 900, bounds: whole },
      { type: 'motion', times, period: 10, inputs: [0, 450, 900] },
    ]).find(({ name }) => name === 'list.hitch').value;
  t.is(hitchOf([900, 910]), 0);
  t.like(hitchOf([900]), { status: 'failed' });
});

test('a motion keeps its figures when the frame of an effect is lost', (t) => {
  const missing = { status: 'blocked', reason: 'lost' };
  const samples = samplesFrom('list', [
    { type: 'input', at: 0 },
    { type: 'effect', kind: 'hides', at: 25 },
    { type: 'no frame', missing },
    { type: 'motion', times: [10, 20], period: 10, inputs: [0, 450, 900] },
  ]);
  t.like(Object.fromEntries(samples.map(({ name, value }) => [name, value])), {
    'list.frame': missing,
    'list.gap': 10,
    'list.hitch': 0,
  });
});

test('a placeholder is not taken for the effect, and a tree that only lags is waited out', async (t) => {
  const frameWith = async (later) => {
    const { kept, draw } = history();
    kept.frames.flush = async () => {};
    const since = now() - 400;
    for (const one of [patch(since - 1, whole, white), text(since + 5)]) draw(one);
    const timer = later && setTimeout(() => draw(patch(since + 700, whole, white)) ?? draw(later(since + 700)), 300);
    const { at } = await awaitDrawn(kept, {
      ...{ since, limit: later ? 60_000 : 300, signal: new AbortController().signal },
      locate: async () => whole,
      detectorFor: (look) => new DrawnArea(look, { unmetAt: since + 350 }),
    });
    clearTimeout(timer);
    return Math.round(at - since);
  };
  t.is(await frameWith((at) => patch(at, box(10, 10, 80, 20), black)), 700);
  t.is(await frameWith(), 5);
});

function history(screen = whole) {
  let draw;
  const kept = new ScreenHistory({ screen, period: 16, listen: (listener) => (draw = listener) });
  return { kept, draw };
}

test('a region is replayed from its look before the input, and a film shows that to the effect', async (t) => {
  const { kept, draw } = history();
  for (const one of [patch(1, whole, white), patch(20, whole, grey), text(50), patch(80, whole, black)]) draw(one);
  const { before, feed } = kept.replay(box(10, 10, 2, 1), 10);
  const next = () => {
    const times = [];
    feed({ add: ({ at }) => times.push(at) });
    return times;
  };
  t.deepEqual([[...before.pixels], next(), next()], [[white, white], [20, 50, 80], []]);
  const film = filmOf(kept.clip(whole, 10), 10, 50).map(async ({ atMs, png }) => [
    atMs,
    (await fromPng(await png())).pixels[15 * 100 + 15] & 0xff,
  ]);
  t.deepEqual(await Promise.all(film), [
    [0, 0xff],
    [10, 0xf0],
    [40, 0],
  ]);
});

test('a large screen may be painted whole many times in a step', (t) => {
  const screen = box(0, 0, 2560, 1440);
  const { kept, draw } = history(screen);
  for (let at = 1; at <= 12; at += 1) draw(patch(at, screen, at));
  t.is(kept.clip(whole, 0).patches.length, 12);
});

test('memory for frames is bounded, and what was dropped is never guessed at', (t) => {
  const screen = box(0, 0, 1024, 1024);
  const { kept, draw } = history(screen);
  const early = kept.replay(whole, 0);
  for (let at = 1; at <= 20; at += 1) draw(patch(at, screen, at));
  t.deepEqual([early.feed({ add: () => t.fail() }), kept.replay(whole, 0)], [false, undefined]);
  t.is(kept.replay(whole, 15).before.pixels[0], 14);
});
