import test from 'ava';
import sharp from 'sharp';
import { loadPlan } from '../../../dist/rig/plan/load.js';
import { measuresOf } from '../../../dist/rig/plan/measures.js';
import { sandbox } from '../../support/sandbox.js';
import { parse, withSteps } from './_plans.js';

test('what makes no sense for pixels is refused, with what to write', (t) => {
  for (const [step, message] of [
    ['{ expect: { ocr: Play, role: button } }', /Pixels have no "role".*under "within"/],
    ['{ click: { image: a.png, focused: true }, redraws: main }', /Pixels have no "focused"/],
    ['{ expect: { ocr: Play, image: a.png } }', /not both/],
    ['{ expect: { ocr: Play, showing: any } }', /out of sight has no pixels/],
    ['{ expect: { role: button, within: { ocr: Play } } }', /Only "ocr" or "image" can be "within"/],
    ['{ expect: { ocr: "" } }', /Empty/],
    ['{ expect: { image: a.jpg } }', /names a PNG/],
    ['{ expect: { image: "${cycle}.png" } }', /takes no variable/],
    ['{ press: Tab, focuses: { ocr: Name } }', /"focuses" needs an element of the accessibility tree/],
    ['{ invoke: { image: a.png }, redraws: main }', /"invoke" needs an element.*Use "click"/],
    ['{ type: a, into: { ocr: Name } }', /"into" needs an element.*Click the field/],
    ['{ press: A, redraws: mian }', /Unknown window "mian"/],
    ['{ press: A, redraws: { ocr: "${cycel}" } }', /Unknown variable "cycel"/],
    ['{ idle: 1s, redraws: main }', /"redraws" goes with/],
  ])
    t.throws(() => parse(withSteps(`- ${step}`)), { message }, step);
});

test('a measure of pixels says that it ends at a frame', (t) => {
  const measures = measuresOf(
    parse(
      withSteps('- { press: A, shows: { ocr: A }, measure: read }', '- { press: B, redraws: main, measure: drawn }'),
    ).scenarios[0],
  );
  t.regex(measures.get('read').boundary, /to first frame in which it is recognised$/);
  t.regex(measures.get('drawn').boundary, /to first frame with changed pixels$/);
  t.true(measures.has('read.frame') && measures.has('drawn.frame'));
});

test('an image that is missing, unreadable or flat is refused with its line', async (t) => {
  const box = sandbox(t);
  const draw = (name, body, size = 16) =>
    sharp(Buffer.from(`<svg width="${size}" height="${size}">${body}</svg>`)).toFile(box.path(name));
  const [white, dot] = ['<rect width="16" height="16" fill="white"/>', '<circle cx="8" cy="8" r="5"/>'];
  await Promise.all([
    draw('good.png', white + dot),
    draw('flat.png', white),
    draw('bare.png', dot),
    draw('tiny.png', white, 2),
  ]);
  box.write('text.png', 'words');
  box.write('cut.png', (await sharp(box.path('good.png')).toBuffer()).subarray(0, 50));
  const names = ['good', 'missing', 'text', 'cut', 'flat', 'bare', 'tiny'];
  const plan = box.write(
    'plan.yaml',
    withSteps(...names.map((name) => `- expect: { ocr: A, within: { image: ${name}.png } }`)),
  );
  const { problems } = await t.throwsAsync(loadPlan(plan));
  t.deepEqual(
    problems.map(({ line, message }) => [
      line,
      /^The image "\w+\.png" (does not exist|cannot be read|is one flat|is 2×2)/.exec(message)?.[1],
    ]),
    [
      [9, 'does not exist'],
      [10, 'cannot be read'],
      [11, 'cannot be read'],
      [12, 'is one flat'],
      [13, 'is one flat'],
      [14, 'is 2×2'],
    ],
  );
});
