import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { now } from '../../../dist/rig/base/clock.js';
import { changeBetween } from '../../../dist/rig/checks/redrawn.js';
import { Stopwatch } from '../../../dist/rig/events/stopwatch.js';
import { firstFrame } from '../../../dist/rig/model/clip.js';
import { blankImage } from '../../../dist/rig/model/image.js';
import { ChangedRows } from '../../../dist/rig/ui/changed-rows.js';
import { anywhere, Scene } from '../../../dist/rig/ui/scene.js';
import { ScreenHistory } from '../../../dist/rig/ui/screen-history.js';
import { imageWith, lineOf } from '../../support/pixels.js';

const size = { width: 200, height: 200 };
const whole = { x: 0, y: 0, ...size };
/** The stand-in reader knows a text by the colour of the block that is drawn for it. */
const texts = ['Score 41', 'Score 42', 'Err[o]r', 'tax-return.pdf', 'Save'];
const block = (text, x, y) => [x, y, lineOf(text).bounds.width, 12, texts.indexOf(text) + 1];

function linesIn({ width, pixels }) {
  const isCorner = (at) => pixels[at - 1] !== pixels[at] && pixels[at - width] !== pixels[at];
  return [...pixels.keys()]
    .filter((at) => texts[(pixels[at] & 0xffffff) - 1] && isCorner(at))
    .map((at) => lineOf(texts[(pixels[at] & 0xffffff) - 1], { x: at % width, y: Math.floor(at / width) }));
}

function sceneWith(blocks, { readingTime = 0, isPrivate = false, ping = async () => true } = {}) {
  const windows = [{ id: 'main', title: 'Main', bounds: whole, isPrivate: async () => isPrivate }];
  let listener;
  const frames = {
    screen: whole,
    period: 16,
    flush: async () => {},
    listen: (given) => {
      listener = given;
    },
  };
  const screen = new ScreenHistory(frames);
  const draw = (...rects) => listener({ at: now(), ...imageWith(200, 200, [0, 199, 9, 1, 0x999999], ...rects) });
  const driver = {
    windows: { list: async () => windows, pause: sleep, capture: async () => blankImage(whole), ping },
  };
  const reader = { start: async () => new Set('é'), read: (picture) => sleep(readingTime, linesIn(picture)) };
  const stopwatch = new Stopwatch();
  const scene = new Scene(driver, {}, () => ({}), stopwatch, { reader, screen, directory: '.' });
  draw(...blocks);
  const search = (literal, more) => scene.pixels.search({ ocr: { literal }, ...more }, windows.slice(0, 1));
  return { scene, stopwatch, windows, draw, search };
}

test('nth counts in reading order, and the pointer goes to the matching word', async (t) => {
  const { scene, search } = sceneWith([
    block('Score 41', 100, 21),
    block('Score 42', 10, 60),
    block('Score 42', 10, 22),
  ]);
  const points = [];
  for (const nth of [1, 2, 3]) points.push(await scene.pixels.pointAt((await search('Score', { nth })).matches[0]));
  t.deepEqual(
    points.map(({ x, y }) => [x, y]),
    [
      [30, 28],
      [120, 27],
      [30, 66],
    ],
  );
});

test('a text that was hard to read is not absent', async (t) => {
  const { matches, doubt } = await sceneWith([block('Err[o]r', 10, 20)]).search('Error');
  t.deepEqual([matches, doubt.status], [[], 'blocked']);
  t.regex(doubt.message, /cannot tell whether \{ ocr: "Error" \} is there\. "Error" at 30, 26 in "Main"/);
});

test('a text with a character that the reader does not know is not absent', async (t) => {
  const { search } = sceneWith([]);
  await t.throwsAsync(search('Ошибка'), { message: /does not know "О"/ });
  t.deepEqual(await search('Café'), { matches: [], doubt: undefined, unreadable: undefined });
});

test('a text that another window has covered is not absent', async (t) => {
  const { search, windows, draw } = sceneWith([block('Save', 10, 20)]);
  t.is((await search('Save')).matches.length, 1);
  windows.push({ id: 'tip', title: '', bounds: { x: 5, y: 5, width: 90, height: 50 } });
  t.regex((await search('Save')).doubt.message, /Another window covers/);
  windows.pop();
  draw();
  t.deepEqual(await search('Save'), { matches: [], doubt: undefined, unreadable: undefined });
});

test('a text that is wiped and drawn again before the app answers has not gone', async (t) => {
  const app = sceneWith([block('Save', 10, 20)], { ping: async () => !app.draw(block('Save', 10, 20)) });
  await app.search('Save');
  app.draw();
  t.is((await app.search('Save')).matches.length, 1);
});

test("a window with the user's files is not read, and so nothing is absent from it", async (t) => {
  const { scene, search, windows } = sceneWith([block('tax-return.pdf', 10, 20), block('Err[o]r', 10, 60)], {
    isPrivate: true,
  });
  const { matches, doubt } = await search('pdf');
  t.deepEqual([matches, doubt.status], [[], 'blocked']);
  t.regex(doubt.message, /user's files/);
  const said = [await scene.pixels.describeNearest({ ocr: { literal: 'tax' } }, windows), doubt.message];
  t.notRegex(said.join('\n'), /return|Error|Main/);
});

test('recognition counts neither against the time-out nor on the stopwatch', async (t) => {
  const { scene, stopwatch } = sceneWith([block('Save', 10, 20)], { readingTime: 2500 });
  let offClock = 0;
  stopwatch.log.subscribe(({ type, from, at }) => {
    offClock += type === 'off-clock' ? at - from : 0;
  });
  await stopwatch.within(2000, new AbortController().signal, (deadline) =>
    scene.target({ ocr: { literal: 'Save' } }, anywhere, deadline),
  );
  t.true(offClock >= 2490);
});

test('only the rows that changed are read, and none twice', async (t) => {
  const heights = [];
  const rows = new ChangedRows(
    async (picture) => heights.push(picture.height) && linesIn(picture),
    () => 10,
  );
  const read = async (score) =>
    (await rows.inWindow('main', imageWith(200, 200, block('Save', 10, 20), block(score, 10, 100)), 1)).map(
      ({ bounds, characters }) => `${bounds.y} ${characters.at(-1).text}`,
    );
  for (const score of ['41', '42', '41', '42', '41'])
    t.deepEqual(await read(`Score ${score}`), ['20 e', `100 ${score[1]}`]);
  t.deepEqual(heights, [200, 32, 32]);
});

test("an effect's frame is the first that has it, not the first or the last that changed", async (t) => {
  const rect = { x: 0, y: 0, width: 1, height: 1 };
  const patches = [20, 40, 40, 60, 80, 100, 0].map((shade, index) => ({
    at: index + 1,
    ...rect,
    pixels: Uint32Array.of(shade),
  }));
  const frameOf = (seenAt, holds) => firstFrame({ before: blankImage(rect), patches }, seenAt, holds);
  t.is(await frameOf(6, ({ pixels }) => pixels[0] >= 40), 2);
  t.is(await frameOf(6, ({ pixels }) => pixels[0] >= 80), 5);
  // Frames in which it cannot be told give the latest time.
  t.deepEqual(
    [await frameOf(6, () => false), await frameOf(6, () => true), await frameOf(0, () => true)],
    [6, 6, undefined],
  );
});

test('a caret that blinks or moves is no redraw, and a letter is', (t) => {
  const differs = (before, after) =>
    changeBetween(imageWith(200, 200, ...before), imageWith(200, 200, ...after), {
      region: whole,
      covered: [],
      density: 1,
    }) !== undefined;
  const caretAt = (x) => [x, 10, 2, 16];
  t.deepEqual(
    [
      differs([], [caretAt(10)]),
      differs([caretAt(10)], [caretAt(40)]),
      differs([caretAt(10)], [[10, 14, 6, 8], caretAt(18)]),
    ],
    [false, false, true],
  );
});
