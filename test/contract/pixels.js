import { join } from 'node:path';
import test from 'ava';
import sharp from 'sharp';

const steps = (...list) => `steps: [${list.join(', ')}]`;
const soon = ', timeout: 1500ms';
const start = (more = '') => `{ click: { ocr: Start game }, shows: { ocr: Score 42 }, measure: start${more} }`;
const reset = '{ press: Escape, shows: { ocr: Paused } }';
const play = (effect, more = '') => `{ click: { image: play.png }, ${effect}${more} }`;
const lamp = (more = '') => `{ press: Space, redraws: main, measure: lamp${more} }`;

const scenarios = {
  text: [
    'args: [--slow-open=300]',
    'cycles: 2',
    steps(
      '{ expect: { ocr: player, count: 2 } }',
      '{ expect: { ocr: player, within: { ocr: Right }, count: 1 } }',
      '{ expect: { ocr: player, nth: 3, absent: true, for: 100ms } }',
      start(', hides: { ocr: Paused }'),
      '{ expect: { ocr: Score 4, absent: true } }',
      '{ type: "note${cycle}", shows: { ocr: "note${cycle}" } }',
      '{ press: Escape, changes: { ocr: "/^Score \\\\d+$/", within: { role: window } }, measure: reset }',
    ),
  ],
  'no-frames': ['args: [--slow-open=300]', 'frames: false', steps(start(), reset, lamp())],
  'wrong-score': ['args: [--wrong-score]', steps(start(soon))],
  'stuck-label': ['args: [--stuck-label]', steps(`{ click: { ocr: Start game }, hides: { ocr: Paused }${soon} }`)],
  images: [
    steps(
      play('shows: { image: pause-2x.png }, hides: { image: play-2x.png }', ', measure: play'),
      '{ click: { image: pause-2x.png }, hides: { image: pause.png }, shows: { image: play.png } }',
    ),
  ],
  'wrong-icon': ['args: [--wrong-icon]', steps(play('shows: { image: pause.png }', soon))],
  'tinted-icon': ['args: [--tinted-icon]', steps(play('hides: { image: play.png }', soon))],
  lamp: ['args: [--spinner]', 'cycles: 3', steps(lamp())],
  // The caret blinks, the spinner turns, and the block of the first step is still sliding.
  'same-pixels': ['args: [--same-pixels, --spinner]', steps('{ press: Return, redraws: main }', lamp(soon))],
  'no-error': [steps('{ expect: { text: Error, absent: true } }', '{ expect: { name: Error, count: 0, for: 300ms } }')],
  'drawn-text': [steps('{ expect: { text: Paused, absent: true } }')],
  'drawn-rows': [steps('{ expect: { role: row, count: { max: 3 }, for: 100ms } }')],
  flash: ['args: [--flashed-error]', steps('{ expect: { text: Error, absent: true, for: 5s } }')],
  elsewhere: [steps(`{ press: Space, redraws: { image: play.png }${soon} }`)],
};

/** The canvas's play button, with these bars on it. */
async function drawButton(folder, name, bars) {
  const rects = bars.map(([x, y, w, h]) => `<rect x="${x}" y="${y}" width="${w}" height="${h}" fill="#f0f0f0"/>`);
  const svg = Buffer.from(`<svg width="32" height="32"><rect width="32" height="32" fill="#3060a0"/>${rects}</svg>`);
  await sharp(svg).toFile(join(folder, `${name}.png`));
  await sharp(svg, { density: 144 }).toFile(join(folder, `${name}-2x.png`));
}

async function runAll(box) {
  const stairs = [0, 1, 2, 3].map((step) => [9 + 4 * step, 8 + 2 * step, 4, 16 - 4 * step]);
  await drawButton(box.root, 'play', stairs);
  await drawButton(
    box.root,
    'pause',
    [9, 18].map((x) => [x, 8, 5, 16]),
  );
  const run = await box.run(`app: { path: ${JSON.stringify(box.app)}, args: [--canvas], ready: { window: main } }
windows:
  main: { has: { ocr: Start game } }
scenarios:
${Object.entries(scenarios)
  .map(([name, lines]) => `  ${name}: { ${lines.join(', ')} }\n`)
  .join('')}`);
  return { ...run, leftovers: box.leftovers() };
}

/** What every driver must do for `ocr`, `image` and `redraws`, on a canvas that has no accessibility. */
export function pixelsContract(open) {
  let running;
  const scenarioTest = (title, name, wanted, check) =>
    test.serial(`pixels: ${title}`, async (t) => {
      running ??= runAll(open(t));
      const { result, metrics, text, leftovers } = await running;
      t.deepEqual([result?.cleanup.status, leftovers], ['passed', []], text);
      const { status, checks } = result.scenarios.find((one) => one.name === name);
      const problem = checks.find((one) => one.status !== 'passed')?.reason;
      t.true([wanted].flat().includes(status), `${status}: ${problem}`);
      const timings = metrics.timings.filter(({ scenario }) => scenario === name);
      check(t, { problem, samples: Object.fromEntries(timings.map((one) => [one.name, one.samples])) });
    });

  scenarioTest('text is found, counted, typed and timed by its frame', 'text', 'passed', (t, { samples }) => {
    t.deepEqual([samples['start.frame'], samples['reset.frame']], [samples.start, samples.reset]);
    t.is(samples.start.length, 2);
    t.true(
      samples.start.every((time, cycle) => time >= 300 && samples.cycle[cycle] >= time),
      JSON.stringify(samples),
    );
  });

  scenarioTest('frames: false leaves out only the measures of frames', 'no-frames', 'passed', (t, { samples }) => {
    t.deepEqual(Object.keys(samples).sort(), ['cycle', 'lamp', 'launch', 'start']);
    t.true(samples.start[0] >= 300);
  });

  scenarioTest('Score 42 is not found in Score 421', 'wrong-score', 'failed', (t, { problem }) =>
    t.regex(problem, /did not show \{ ocr: "Score 42" \}.*\nClosest of what was read: "Score 421"/),
  );

  scenarioTest('a text that stays is not hidden', 'stuck-label', 'failed', (t, { problem }) =>
    t.regex(problem, /did not hide \{ ocr: "Paused" \}/),
  );

  scenarioTest('an image is found at either density, and timed by its frame', 'images', 'passed', (t, { samples }) => {
    t.deepEqual(samples['play.frame'], samples.play);
    t.true(samples.play[0] > 0);
  });

  scenarioTest('a wrong sign on the same button is not the image', 'wrong-icon', 'failed', (t, { problem }) =>
    t.regex(problem, /did not show \{ image: "pause.png" \}/),
  );

  scenarioTest('an image under a highlight is not hidden', 'tinted-icon', 'blocked', (t, { problem }) =>
    t.regex(problem, /did not hide .* is nearly that image/),
  );

  scenarioTest('a change beside a spinner is a redraw', 'lamp', 'passed', (t, { samples }) => {
    t.deepEqual(samples['lamp.frame'], samples.lamp);
    t.is(samples.lamp.filter((time) => time > 0).length, 3);
  });

  scenarioTest(
    'equal pixels, a caret, a spinner and an earlier slide are no redraw',
    'same-pixels',
    'failed',
    (t, { problem }) => t.regex(problem, /^Space did not redraw "main"/),
  );

  scenarioTest('a text that is neither in the tree nor drawn is absent', 'no-error', 'passed', (t, { problem }) =>
    t.is(problem, undefined),
  );

  scenarioTest('a text that is only drawn is not absent', 'drawn-text', 'blocked', (t, { problem }) =>
    t.regex(problem, /That text seems to be drawn at .* "ocr"/),
  );

  scenarioTest('a canvas with text may hold rows', 'drawn-rows', 'blocked', (t, { problem }) =>
    t.regex(problem, /Text is drawn at .* tells accessibility nothing/),
  );

  // Should it show each time that the tree is compared with the screen, the step is blocked instead.
  scenarioTest('a text that flashes does not stay absent', 'flash', ['failed', 'blocked'], (t, { problem }) =>
    t.regex(problem, /that text (was drawn for a moment|seems to be drawn)|text that may have been a match/i),
  );

  scenarioTest('a change elsewhere is no redraw of an element', 'elsewhere', 'failed', (t, { problem }) =>
    t.regex(problem, /^Space did not redraw \{ image: "play.png" \}/),
  );
}
