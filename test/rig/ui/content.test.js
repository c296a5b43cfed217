import '../../support/virtual-clock.js';
import test from 'ava';
import { randomLcg } from 'd3-random';
import { now, sleep } from '../../../dist/rig/base/clock.js';
import { blankImage, fill } from '../../../dist/rig/model/image.js';
import { awaitContent } from '../../../dist/rig/ui/await-content.js';
import { FinalLook } from '../../../dist/rig/ui/final-look.js';
import { ScreenHistory } from '../../../dist/rig/ui/screen-history.js';

const region = { x: 0, y: 0, width: 200, height: 100 };
const period = 16;
const grey = (level) => 0x010101 * Math.round(level);
const ground = () => fill(blankImage(region), region, grey(255));

/** Strokes that are as fine as those of text. */
function text(image, { seed = 1, rows = 5, x = 0, y = 0, alpha = 1, width = 180 } = {}) {
  const random = randomLcg(seed / 100);
  for (let row = 0; row < rows; row += 1)
    for (let left = 8; left < width; left += 3 + Math.floor(3 * random())) {
      const stroke = { x: x + left, y: y + 8 + 18 * row + Math.floor(5 * random()), width: 1, height: 6 };
      fill(image, stroke, grey(255 * (1 - alpha)));
    }
  return image;
}

function skeleton(image) {
  for (let row = 0; row < 5; row += 1) fill(image, { x: 8, y: 8 + 18 * row, width: 170, height: 12 }, grey(200));
  return image;
}

function spinner(image, time, { x = 100, y = 50 } = {}) {
  const dot = { x: Math.round(x + 8 * Math.cos(time / 90)), y: Math.round(y + 8 * Math.sin(time / 90)) };
  return fill(image, { ...dot, width: 6, height: 6 }, 0);
}

function video(image, time) {
  const random = randomLcg((time % 997) / 997);
  for (let x = 0; x < region.width; x += 4)
    for (let y = 0; y < region.height; y += 10) fill(image, { x, y, width: 4, height: 10 }, grey(255 * random()));
  return image;
}

/** Cycles of one step. `draw` gets the time since the input. Each gives its times, and how long the rig waited. */
async function cyclesOf(draw, cycles = 1, partsAt = undefined) {
  let tell;
  const frames = { screen: region, period, listen: (listener) => (tell = listener), flush: async () => {} };
  const screen = new ScreenHistory(frames);
  const finalLook = new FinalLook();
  const outcomes = [];
  for (let cycle = 1; cycle <= cycles; cycle += 1) {
    tell({ ...ground(), at: now() });
    screen.release();
    await sleep(1);
    screen.record();
    const since = now();
    const paint = () => tell({ ...draw(ground(), now() - since, cycle), at: now() });
    await sleep(period);
    paint();
    let isOpen = true;
    const painting = (async () => {
      for (await sleep(period); isOpen; await sleep(period)) paint();
    })();
    const { at, settledAt, moving } = await awaitContent(screen, {
      first: { at: now(), region },
      since,
      finalLook,
      locate: async () => region,
      ping: async () => {},
      quiet: () => 1000,
      patience: 3000,
      limit: 3000,
      mayMove: async () => false,
      partsIn: async () => ({
        names: '',
        waitNotices: [],
        headings: [],
        texts: [],
        buttons: [],
        fields: [],
        ...partsAt?.(now() - since, cycle),
      }),
      signal: new AbortController().signal,
    });
    outcomes.push({ frame: at - since, settled: settledAt && settledAt - since, moving, waited: now() - since });
    isOpen = false;
    await painting;
  }
  return outcomes;
}

const near = (t, actual, expected) =>
  t.true(Math.abs(actual - expected) <= 2 * period, `${actual} is not about ${expected}`);

const header = (image) => text(image, { seed: 7, rows: 2 });
const placeholders = {
  'a skeleton': skeleton,
  'a spinner': spinner,
  'a video': video,
  'another text': (image) => text(image, { seed: 2 }),
  'a short word': (image) => text(image, { seed: 2, rows: 1, width: 50 }),
};
for (const [name, placeholder] of Object.entries(placeholders))
  for (const delay of [60, 300, 800])
    test(`content that replaces ${name} after ${delay} ms is timed then, in each cycle`, async (t) => {
      const draw = (image, time) => (time < delay ? placeholder(image, time) : text(image));
      for (const { frame, settled } of await cyclesOf(draw, 3)) {
        t.true(frame >= delay && frame <= delay + period, `${frame}`);
        t.is(settled, undefined);
      }
    });

test('content that comes under a header, after a spinner, is not timed by the header', async (t) => {
  const draw = (image, time) =>
    time < 400 ? spinner(header(image), time, { y: 70 }) : text(header(image), { y: 36, rows: 3 });
  near(t, (await cyclesOf(draw))[0].frame, 400);
});

const transitions = {
  'a fade': (image, share) => text(image, { alpha: share }),
  'a slide across': (image, share) => text(image, { x: Math.round(150 * (1 - share)) }),
  'a slide down': (image, share) => text(image, { y: Math.round(-80 * (1 - share)) }),
  'one row after another': (image, share) => text(image, { rows: Math.ceil(5 * share) }),
};
for (const [name, transition] of Object.entries(transitions)) {
  const shareAt = (time) => Math.min(1, time / 300);
  test(`${name} is timed to its start, and gives its end`, async (t) => {
    for (const { frame, settled } of await cyclesOf((image, time) => transition(image, shareAt(time)), 4)) {
      near(t, frame, period);
      t.true(settled >= 240 && settled <= 300 + period, `${settled}`);
    }
  });

  test(`${name} that follows a spinner is timed to its own start`, async (t) => {
    const draw = (image, time) => (time < 500 ? spinner(image, time) : transition(image, shareAt(time - 500)));
    const [{ frame }] = await cyclesOf(draw);
    t.true(frame >= 500 && frame <= 580, `${frame}`);
  });
}

test('a final look is learnt in two cycles, and the rest wait for nothing', async (t) => {
  const waits = (await cyclesOf((image) => text(image), 5)).map(({ waited }) => waited > 1000);
  t.deepEqual(waits, [true, true, false, false, false]);
});

test('content that differs in each cycle is learnt in three', async (t) => {
  const waits = (await cyclesOf((image, _, seed) => text(image, { seed }), 5)).map(({ waited }) => waited > 1000);
  t.deepEqual(waits, [true, true, true, false, false]);
});

for (const [name, seedOf] of Object.entries({ 'the same': () => 1, other: (cycle) => cycle }))
  test(`a skeleton that only a late cycle has is seen, after ${name} content in each`, async (t) => {
    const draw = (image, time, cycle) =>
      cycle === 6 && time < 400 ? skeleton(image) : text(image, { seed: seedOf(cycle) });
    near(t, (await cyclesOf(draw, 6)).at(-1).frame, 400);
  });

test('a placeholder that outlasts the first wait is not learnt as the content', async (t) => {
  const draw = (image, time, cycle) => (time < (cycle === 1 ? 2000 : 400) ? skeleton(image) : text(image));
  for (const { frame } of (await cyclesOf(draw, 4)).slice(1)) near(t, frame, 400);
});

test('motion that never gives way is no content', async (t) => {
  const [[small], [large]] = await Promise.all([cyclesOf(spinner), cyclesOf(video)]);
  t.true(small.moving < 0.1 && large.moving > 0.9, JSON.stringify([small, large]));
});

test('a spinner that a late cycle has in place of its content is no content, whatever else is there', async (t) => {
  const draw = (image, time, cycle) => (cycle === 3 ? spinner(header(image), time, { y: 80 }) : text(image));
  const outcomes = await cyclesOf(draw, 4);
  t.is(outcomes[2].moving, 0);
  near(t, outcomes[3].frame, period);
});

const firstRow = { x: 0, y: 4, width: 200, height: 18 };
const word = (image) => text(image, { seed: 2, rows: 1, width: 80 });

test('a button is no content beside a spinner, and a field is', async (t) => {
  const draw = (image, time) => spinner(word(image), time, { y: 80 });
  t.true((await cyclesOf(draw, 1, () => ({ buttons: [firstRow] })))[0].moving > 0);
  near(t, (await cyclesOf(draw, 1, () => ({ buttons: [firstRow], fields: [firstRow] })))[0].frame, period);
});

test('a field that is only in the tree is no content beside a spinner', async (t) => {
  const draw = (image, time) => spinner(image, time, { y: 80 });
  t.true((await cyclesOf(draw, 1, () => ({ fields: [firstRow] })))[0].moving > 0);
});

test('a label that asks to wait is waited out, however still it stands', async (t) => {
  const loadingFor = async (delay, isWaiting = true) => {
    const draw = (image, time) => (time < delay ? word(image) : text(image));
    return (await cyclesOf(draw, 1, (time) => ({ waitNotices: time < delay ? [firstRow] : [], isWaiting })))[0];
  };
  near(t, (await loadingFor(2500)).frame, 2500);
  t.is((await loadingFor(Infinity)).moving, 0);
  near(t, (await loadingFor(2500, false)).frame, 2500);
  near(t, (await loadingFor(Infinity, false)).frame, period);
});

test('a heading is no content beside a spinner that says that it is loading', async (t) => {
  const draw = (image, time) => spinner(header(image), time, { y: 80 });
  const parts = { waitNotices: [{ ...firstRow, y: 22 }], isWaiting: true, headings: [firstRow] };
  t.true((await cyclesOf(draw, 1, () => parts))[0].moving > 0);
});

test('a word that replaces a spinner is the content, however much stood around that', async (t) => {
  const around = (image) => text(image, { rows: 4 });
  const draw = (image, time) =>
    time < 700 ? spinner(around(image), time, { y: 86 }) : text(around(image), { seed: 3, y: 74, rows: 1, width: 50 });
  for (const { frame } of await cyclesOf(draw, 4)) near(t, frame, 700);
  const onlyStops = (image, time) => (time < 700 ? spinner(around(image), time, { y: 86 }) : around(image));
  for (const { frame } of await cyclesOf(onlyStops, 4)) near(t, frame, period);
});

test('a label that is not drawn is no content, whatever ground or bars are', async (t) => {
  const partsAt = () => ({ texts: [{ place: firstRow, length: 12 }] });
  const box = (image) => fill(image, region, grey(230));
  for (const draw of [box, skeleton]) t.is((await cyclesOf(draw, 1, partsAt))[0].moving, 0);
  near(t, (await cyclesOf((image) => text(image, { alpha: 0.1 }), 1, partsAt))[0].frame, period);
  near(t, (await cyclesOf((image, time) => (time < 2500 ? box(image) : text(image)), 1, partsAt))[0].frame, 2500);
});

test('a cycle that lacks most of what all earlier ones showed has no content', async (t) => {
  for (const lesser of [word, skeleton, (image) => image])
    t.is((await cyclesOf((image, _, cycle) => (cycle < 3 ? text(image) : lesser(image)), 3))[2].moving, 0);
});

test('less than earlier cycles showed is content if the tree has other elements too', async (t) => {
  const draw = (image, _, cycle) => (cycle < 3 ? text(image) : word(image));
  near(t, (await cyclesOf(draw, 3, (_, cycle) => ({ names: cycle < 3 ? 'Many' : 'One' })))[2].frame, period);
});

test('a spinner beside the content is waited out once', async (t) => {
  const outcomes = await cyclesOf((image, time) => spinner(header(image), time, { y: 80 }), 4);
  for (const { frame } of outcomes) near(t, frame, period);
  t.true(outcomes[0].waited >= 3000 && outcomes[3].waited < 100);
});

test('a blinking caret and a late icon are not the content', async (t) => {
  const draw = (image, time) => {
    if (Math.floor(time / 250) % 2) fill(image, { x: 190, y: 10, width: 1, height: 18 }, 0);
    if (time > 400) fill(image, { x: 186, y: 80, width: 10, height: 10 }, 0);
    return text(image);
  };
  near(t, (await cyclesOf(draw))[0].frame, period);
});
