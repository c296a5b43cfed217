// Containers of GTK 3 whose children change although their number and their indices do not.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import test from 'ava';
import { Bus } from '../../../dist/drivers/linux/atspi/bus.js';
import { eventually, inProject, sandbox } from '../../support/sandbox.js';
import { named, withApp } from '../lists/app.js';

const program = inProject('build/gtk3-swaps');
const kinds = ['Stack', 'Notebook', 'Revealer', 'Expander', 'Shelved', 'Shelved second', 'Moved'];

test.before(() => {
  mkdirSync(inProject('build'), { recursive: true });
  const compile = 'cc "$0" -o "$1" $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/swaps.c'), program]);
});

const swappedIn = (nodes) => nodes.filter(({ facts }) => / (before|after)$/.test(facts.name));
const namesOf = (nodes) => swappedIn(nodes).map(({ facts }) => facts.name);

/** Waits for the window and then its menu to show one state and nothing of the other. Gives the nodes of both. */
async function assertShows(t, app, state) {
  const wanted = [...kinds.map((kind) => `${kind} ${state}`), ...(state === 'after' ? ['Moved before'] : [])];
  const inWindow = await app.until((nodes) => wanted.every((name) => named(nodes, name)));
  t.deepEqual(namesOf(await app.walk()), wanted);
  await app.press('F3');
  const withMenu = await app.until((nodes) => named(nodes, `Menu ${state}`));
  await app.post('Escape');
  await app.until((nodes) => !named(nodes, `Menu ${state}`));
  return { inWindow, withMenu };
}

for (const isMeasured of [false, true]) {
  test.serial(`a walk finds what was swapped in, ${isMeasured ? 'under' : 'without'} a tool`, (t) =>
    withApp(program, [], async (app) => {
      await assertShows(t, app, 'before');
      app.setMeasured(isMeasured);
      for (const state of ['after', 'before']) {
        await app.press('F2');
        await assertShows(t, app, state);
      }
      await app.press('F4');
      await app.until((nodes) => named(nodes, 'Wrapped'));
    }),
  );
}

test.serial('under a tool, the app hands out no element for what it has shown before', (t) =>
  withApp(program, [], async (app) => {
    const layoutOf = async (nodes) => JSON.stringify(await Promise.all(swappedIn(nodes).map(app.boundsOf)));
    const learn = async (state) => {
      const shown = await assertShows(t, app, state);
      return { ...shown, layout: await layoutOf(shown.inWindow) };
    };
    const seen = { before: await learn('before') };
    await app.press('F2');
    seen.after = await learn('after');
    app.setMeasured(true);
    const handedOut = [];
    const { call } = Bus.prototype;
    t.teardown(() => Object.assign(Bus.prototype, { call }));
    Bus.prototype.call = async function (question) {
      const answer = await call.call(this, question);
      if (JSON.stringify(answer ?? '').includes('/org/a11y/atspi/accessible/')) handedOut.push(question);
      return answer;
    };
    // A walk in the middle of a change may have to ask.
    const assertAtRest = async (nodes) => {
      for (const node of swappedIn(nodes))
        await eventually(node.facts.name, async () => (await app.read(node)).showing);
      t.deepEqual(namesOf(await app.walk()), namesOf(nodes));
    };
    for (const state of ['before', 'after']) {
      await app.press('F2');
      // A widget that has moved is showing before GTK gives it its new place.
      await eventually('the layout', async () => (await layoutOf(seen[state].inWindow)) === seen[state].layout);
      await assertAtRest(seen[state].inWindow);
      await app.press('F3');
      await assertAtRest(seen[state].withMenu);
      await app.post('Escape');
    }
    t.deepEqual(handedOut, []);
  }),
);

test.serial("a text on a stack's new page is not absent", async (t) => {
  const { code, problem } = await sandbox(t).run(`app: { path: ${JSON.stringify(program)} }
scenarios:
  absent:
    steps:
      - { press: F2, hides: { name: Stack before } }
      - { expect: { text: Stack after, absent: true }, timeout: 1s }
`);
  t.is(code, 1);
  t.regex(problem.reason, /Stack after/);
});
