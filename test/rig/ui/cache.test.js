import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const [open, close] = [
  { press: 'F', shows: field },
  { press: 'Escape', hides: field },
];
const pass = (t, app, steps, { cycles = 1, warmup = 0, ...options } = {}) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, cycles, warmup, steps }, options);
const never = () => new Promise(() => {});

const toolThat = (begin, end) => ({
  name: 'memory',
  tool: { check: 'tool', begin: async () => begin?.(), end: async () => end?.() },
});

/** Counts, for each cycle, the searches of the side window, which holds nothing. */
function searchesOf(app) {
  const searches = [];
  const through = ({ method, window }, truly) => {
    if (method === 'rootOf' && window === 'side') searches[app.openings] = (searches[app.openings] ?? 0) + 1;
    return truly();
  };
  return { searches, through };
}

test('a twin that is there in one cycle only is seen', async (t) => {
  const app = searchApp();
  const twin = app.screen.add(app.side.root, { ...field, shown: false });
  app.onOpen = () => (twin.shown = app.openings === 7);
  const { problem } = await pass(t, app, [open, close], { cycles: 25 });
  t.like(problem, { code: 'no-effect', place: { cycle: 7, step: '2' } });
});

test('the search that confirms is in neither the measure nor the cycle', async (t) => {
  const app = searchApp();
  let slowSearches = 0;
  const through = ({ method }, truly) =>
    method === 'rootOf' && app.openings === 5 && !app.field.shown && ++slowSearches ? sleep(1500).then(truly) : truly();
  const { samples } = await pass(t, app, [open, { ...close, measure: 'close' }], { cycles: 5, through });
  t.true(slowSearches >= 2);
  t.true(Math.max(samples.close.at(-1), samples.cycle.at(-1)) < 10, `${samples.cycle}`);
});

test('a search that is to confirm, and gets no answer, fails the step', async (t) => {
  const app = searchApp();
  const through = ({ method }, truly) =>
    method === 'rootOf' && app.openings === 3 && !app.field.shown ? never() : truly();
  t.like((await pass(t, app, [open, close], { cycles: 3, through })).problem, {
    code: 'unanswered',
    place: { cycle: 3 },
  });
});

test('no search runs while a slow effect is due', async (t) => {
  const app = searchApp();
  const { F } = app.screen.on;
  let [isDue, searches] = [false, 0];
  app.screen.on.F = async () => {
    isDue = app.openings >= 2;
    await sleep(150);
    isDue = false;
    F();
  };
  const through = ({ method }, truly) => {
    if (method === 'rootOf' && isDue) searches += 1;
    return truly();
  };
  t.is((await pass(t, app, [open, close], { cycles: 8, through })).status, 'passed');
  t.is(searches, 0);
});

for (const warmup of [0, 4])
  test(`under a tool, after a warm-up of ${warmup}, the cycles are not searched and no extra one runs`, async (t) => {
    const app = searchApp();
    const { searches, through } = searchesOf(app);
    const outcome = await pass(t, app, [open, close], { warmup, cycles: 20, kind: toolThat(), through });
    t.like(outcome, { status: 'passed', warnings: [] });
    t.is(app.openings, warmup + 20);
    t.deepEqual(searches.slice(warmup + 3, warmup + 20).flat(), []);
    t.true(searches[warmup + 20] > 0);
  });

test('under a tool, a twin that stays is found once the tool is done', async (t) => {
  const problemWith = async (steps, twin) => {
    const app = searchApp();
    app.onOpen = () => app.openings === 20 && app.screen.add(app.side.root, twin);
    return (await pass(t, app, steps, { warmup: 4, cycles: 26, kind: toolThat() })).problem;
  };
  t.like(await problemWith([open, close], field), { name: 'confirmation', status: 'failed' });
  const add = { click: { name: 'Add' }, changes: { role: 'text' } };
  t.like(await problemWith([open, close, add], { role: 'button', name: 'Add' }), {
    status: 'blocked',
    code: 'ambiguous',
  });
});

test('under a tool, what has always matched between two cycles is no twin', async (t) => {
  const app = searchApp();
  const other = app.screen.add(app.side.root, { role: 'button', name: 'Go' });
  const own = app.screen.add(app.main.root, { role: 'button', name: 'Go', shown: false });
  const showOwn = (shown) => ([own.shown, other.shown] = [shown, !shown]);
  const { Escape } = app.screen.on;
  app.onOpen = () => showOwn(true);
  app.screen.on.click = () => Escape(showOwn(false));
  const steps = [open, { click: { name: 'Go' }, hides: field }];
  t.is((await pass(t, app, steps, { warmup: 3, cycles: 5, kind: toolThat() })).status, 'passed');
});

test('a field that takes the place of the cached one is timed at once', async (t) => {
  const app = searchApp();
  app.onOpen = () => {
    if (app.openings === 8) app.field = app.screen.add(app.main.root, field);
  };
  const { status, samples } = await pass(t, app, [{ ...open, measure: 'open' }, close], { cycles: 9 });
  t.is(status, 'passed');
  t.true(samples.open[7] < 15, `${samples.open}`);
});

test('under a tool, an element that is new in each cycle is not waited for where the last one was', async (t) => {
  const app = searchApp();
  app.onOpen = () => (app.field = app.screen.add(app.main.root, field));
  const steps = [{ press: 'F', shows: { ...field, nth: 1 } }, close];
  const { status, samples } = await pass(t, app, steps, { warmup: 3, cycles: 6, kind: toolThat() });
  t.is(status, 'passed');
  t.true(Math.max(...samples.cycle) < 30, `${samples.cycle}`);
});

/** F moves a card from the first list to the second, and Escape moves it back. */
function boardApp([first, second] = ['main', 'main']) {
  const app = searchApp();
  const [todo, done] = [first, second].map((id, index) =>
    app.screen.add(app[id].root, { role: 'list', name: ['Todo', 'Done'][index] }),
  );
  const card = app.screen.add(todo, { role: 'listitem', name: 'Card' });
  const moveTo = (list) => {
    [todo.children, done.children] = [[], []];
    list.children.push(card);
    card.value = list.name;
  };
  app.screen.on.F = () => ++app.openings !== app.lostMove && moveTo(done);
  app.screen.on.Escape = () => moveTo(todo);
  return app;
}
const cardIn = (name) => ({ name: 'Card', within: { name } });

for (const [how, kind] of [
  ['in a timing pass', {}],
  ['under a tool', toolThat()],
]) {
  test(`${how}, an element that has moved is in its new container and not in its old one`, async (t) => {
    const there = { press: 'F', hides: cardIn('Todo'), shows: cardIn('Done') };
    const back = { press: 'Escape', shows: cardIn('Todo') };
    t.like(await pass(t, boardApp(), [there, back], { cycles: 6, kind }), { status: 'passed' });
    const stale = [{ expect: cardIn('Todo') }, { press: 'F', shows: cardIn('Done') }, { expect: cardIn('Todo') }];
    t.like((await pass(t, boardApp(), stale, { kind })).problem, { code: 'unmet', place: { step: '3' } });
    const lazy = Object.assign(boardApp(), { lostMove: 5 });
    const steps = [{ press: 'F', changes: { name: 'Card' } }, { expect: cardIn('Done') }, back];
    t.like((await pass(t, lazy, steps, { cycles: 6, kind })).problem, { status: 'failed', place: { cycle: 5 } });
  });
}

test('an element that has moved to another window is not in its old one', async (t) => {
  const isHome = { expect: { name: 'Card' }, in: 'main' };
  const steps = [isHome, { press: 'F', changes: { name: 'Card' } }, isHome];
  t.like((await pass(t, boardApp(['main', 'side']), steps)).problem, { code: 'unmet', place: { step: '3' } });
});

test('a field that replaces the cached one after a slow cycle has its own time', async (t) => {
  const app = searchApp();
  const { F } = app.screen.on;
  app.screen.on.F = async () => {
    await sleep(app.openings === 3 ? 150 : 600);
    if (app.openings === 3) app.field = app.screen.add(app.main.root, field);
    F();
  };
  const { samples } = await pass(t, app, [{ ...open, measure: 'open' }, close], { cycles: 4 });
  for (const name of ['open', 'open.frame', 'cycle'])
    t.true(Math.abs(samples[name][3] - 160) < 12, `${name}: ${samples[name]}`);
});
