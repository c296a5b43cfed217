import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { lineOf } from '../../support/pixels.js';
import { sandbox } from '../../support/sandbox.js';

const pass = (t, { screen }, steps, options, cycles = 1) =>
  passOn(sandbox(t), screen, { windows: searchWindows, cycles, steps }, options);
const absent = (selector, more) => ({ expect: { ...selector, absent: true, ...more }, timeout: '1s' });
const later = (app, milliseconds, work) => void sleep(milliseconds).then(() => app.screen.react(work));

const ink = 0xff000080;
/** Five strokes in the main window, below its elements. */
const writing = [0, 1, 2, 3, 4].map((index) => ({ x: 4 + 5 * index, y: 50, width: 2, height: 8, colour: ink }));
const readsAs = (text) => (picture) => {
  const at = picture.pixels.indexOf(ink);
  return at < 0 ? [] : [lineOf(text, { x: at % picture.width, y: Math.floor(at / picture.width) })];
};

function withCanvas(text, canvas = writing) {
  const app = searchApp();
  Object.assign(app.screen, { canvas, read: text && readsAs(text) });
  return app;
}

for (const nothing of [{ absent: true }, { count: 0 }, { count: { max: 2 } }, { absent: true, for: '50ms' }]) {
  const expecting = (selector) => [{ expect: { ...selector, ...nothing }, timeout: '1s' }];

  test(`${JSON.stringify(nothing)} needs its container, a known role and a tree for what is drawn`, async (t) => {
    const statusOf = async (selector, app = searchApp()) => (await pass(t, app, expecting(selector))).status;
    t.is(await statusOf({ role: 'row', within: { name: 'Pane' } }), 'blocked');
    t.is(await statusOf({ role: 'row', within: { name: 'Pane', mayBeMissing: true } }), 'passed');
    t.is(await statusOf({ role: 'row', within: { name: 'side' } }), 'passed');
    t.is(await statusOf({ role: 'staus bar' }), 'blocked');
    t.is(await statusOf({ role: 'status bar' }), 'passed');
    t.is(await statusOf({ text: 'Error' }, withCanvas('Error')), 'blocked');
    t.is(await statusOf({ text: 'Error' }, withCanvas('Ready')), 'passed');
  });
}

test("a field's placeholder and a progress bar's caption are looked at, whatever their names", async (t) => {
  for (const role of ['textfield', 'progressbar']) {
    const app = withCanvas('Error');
    app.screen.add(app.main.root, { role, name: 'A long name' }).bounds = { x: 0, y: 46, width: 36, height: 16 };
    t.is((await pass(t, app, [absent({ text: 'Error' })])).status, 'blocked', role);
  }
});

test('a container and a role that the session has seen are no typos', async (t) => {
  const app = searchApp();
  const pane = app.screen.add(app.main.root, { role: 'side pane', name: 'Pane' });
  app.screen.on.W = () => Object.assign(pane, { shown: false });
  const { status, problem } = await pass(t, app, [
    { press: 'W', hides: { role: 'side pane', name: 'Pane' } },
    absent({ role: 'row', within: { name: 'Pane' } }),
    absent({ role: 'side pane' }),
  ]);
  t.is(status, 'passed', problem?.reason);
});

test('a window is not absent if what it must have is only drawn', async (t) => {
  const steps = [absent({ window: 'panel' })];
  t.is((await pass(t, withCanvas('Quick find'), steps)).status, 'blocked');
  t.is((await pass(t, withCanvas('Ready'), steps)).status, 'passed');
});

test('a container that comes late is waited for, and looked in', async (t) => {
  const app = searchApp();
  const pane = app.screen.add(app.main.root, { role: 'group', name: 'Pane', shown: false });
  app.screen.add(pane, { role: 'row' });
  app.onOpen = () => later(app, 300, () => Object.assign(pane, { shown: true }));
  const steps = [{ press: 'F', shows: { role: 'textfield' } }, absent({ role: 'row', within: { name: 'Pane' } })];
  t.is((await pass(t, app, steps)).status, 'failed');
});

test('writing that cannot be read blocks, unless an element tells of it or the search leaves it out', async (t) => {
  t.regex((await pass(t, withCanvas(), [absent({ text: 'Error' })])).problem.reason, /Something like text is drawn/);
  t.is((await pass(t, withCanvas(), [{ ...absent({ text: 'Error' }), in: 'side' }])).status, 'passed');
  const app = withCanvas();
  app.counter.bounds = { x: 2, y: 49, width: 30, height: 10 };
  app.screen.canvas = [{ ...app.counter.bounds, colour: 0xffffffff }, ...writing];
  t.is((await pass(t, app, [absent({ text: 'Error' })])).status, 'passed');
});

test('the tree is compared with the screen once, while that stays the same', async (t) => {
  const placesAsked = async (cycles) => {
    let asked = 0;
    const through = ({ method }, answer) => {
      if (method === 'boundsOf') asked += 1;
      return answer();
    };
    t.is((await pass(t, withCanvas('Ready'), [absent({ text: 'Error' })], { through }, cycles)).status, 'passed');
    return asked;
  };
  const once = await placesAsked(1);
  t.true(once > 0);
  t.is(await placesAsked(5), once);
});

for (const [text, selector, wanted] of [
  ['Error', { text: 'Error' }, 'failed'],
  ['Error', { ocr: 'Error' }, 'failed'],
  ['Ready', { text: 'Error' }, 'passed'],
  [undefined, { text: 'Error' }, 'blocked'],
])
  test(`${text ?? 'unread text'} between two looks for ${JSON.stringify(selector)} is ${wanted}`, async (t) => {
    const app = withCanvas(text, []);
    app.onOpen = () => {
      later(app, 1500, () => Object.assign(app.screen, { canvas: writing }));
      later(app, 1520, () => Object.assign(app.screen, { canvas: [] }));
    };
    const through = ({ method }, answer) =>
      app.openings > 0 && ['rootOf', 'list'].includes(method) ? sleep(40).then(answer) : answer();
    const steps = [
      { press: 'F', shows: { role: 'textfield' } },
      { expect: { ...selector, absent: true, for: '3s' }, in: 'main' },
    ];
    const { status, problem } = await pass(t, app, steps, { through });
    t.is(status, wanted, problem?.reason);
  });

test('a text that goes while it is first being read was not absent, unless it was only fading out', async (t) => {
  const statusWith = async (lasts) => {
    const app = withCanvas('Error');
    app.screen.read = (picture) => sleep(2000).then(() => readsAs('Error')(picture));
    app.onOpen = () => later(app, lasts, () => Object.assign(app.screen, { canvas: [] }));
    const steps = [{ press: 'F', shows: { role: 'textfield' } }, absent({ text: 'Error' }, { for: '100ms' })];
    return (await pass(t, app, steps)).status;
  };
  t.deepEqual([await statusWith(1900), await statusWith(200)], ['failed', 'passed']);
});

for (const [what, bytes, wanted, more] of [
  ['UTF-8 with a byte order mark', '\\357\\273\\277fine', 'passed'],
  ['Latin-1', '\\351chec', 'blocked'],
  ['UTF-16 without a byte order mark', 'k\\000e\\000y\\000', 'blocked', { for: '50ms' }],
  ['missing', undefined, 'blocked'],
  ['missing, as it may be', undefined, 'passed', { mayBeMissing: true }],
])
  test(`no sign of a text in a file that is ${what} is ${wanted}`, async (t) => {
    const make = bytes ? [{ run: ['sh', '-c', `printf '${bytes}' > "$0/log"`, '${home}'], timeout: '1min' }] : [];
    const steps = [
      ...make,
      { ...absent({ file: 'log', text: 'key' }, more), timeout: wanted === 'passed' ? '1min' : '2s' },
    ];
    const { result, text } = await sandbox(t).run(`scenarios:\n  file: ${JSON.stringify({ steps })}\n`);
    t.is(result?.scenarios[0].status, wanted, text);
  });
