import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { Health } from '../../../dist/rig/listeners/health.js';
import { stepAlone } from '../../../dist/rig/plan/step-schema.js';
import { field, searchApp, sessionOn } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const open = { press: 'F', shows: field };

async function launched(t, app = searchApp(), ...listeners) {
  const session = await sessionOn(t, sandbox(t), app.screen);
  session.listen(...listeners.map((make) => make(session)));
  t.is((await session.launch()).failure, undefined);
  return { session, perform: (step) => session.perform(stepAlone(step)) };
}

test('a step logs its input, effect and frame, and the time off the clock', async (t) => {
  const { perform } = await launched(t);
  const { events, failure } = await perform({ press: 'K', opens: 'panel' });
  t.is(failure, undefined);
  t.deepEqual(
    events.map(({ type, kind, work }) => [type, kind ?? work].join(' ').trim()),
    [
      ...['step-started', 'sending', 'input', 'windows', 'window-awaited'],
      ...['off-clock frames', 'off-clock frames', 'frame', 'effect opens'],
    ],
  );
});

const mistakes = {
  'no-target': { click: { name: 'Nothing' }, shows: field },
  ambiguous: { click: { role: 'window' }, shows: field },
  precondition: { press: 'Escape', hides: field },
  'no-effect': { press: 'X', shows: field },
  unmet: { expect: field },
};
for (const [code, step] of Object.entries(mistakes))
  test(`after a step that fails with "${code}", the next one passes`, async (t) => {
    const { session, perform } = await launched(t, undefined, (session) => new Health(session, () => {}));
    const { failure } = await perform(step);
    t.like(failure, { code, status: code === 'ambiguous' ? 'blocked' : 'failed' });
    t.regex(failure.picture, /\.png$/);
    t.is((await perform(open)).failure, undefined);
    t.deepEqual(await session.close(), []);
  });

test('a window that is never drawn has a code of its own', async (t) => {
  const app = searchApp();
  const { perform } = await launched(t, app);
  app.screen.isFrozen = true;
  t.like(await perform({ press: 'K', opens: 'panel' }), { failure: { code: 'not-drawn' } });
});

test('after a crash, steps fail until the app is launched again', async (t) => {
  const app = searchApp();
  const { perform } = await launched(t, app, (session) => new Health(session, () => {}));
  app.screen.on.X = () => app.screen.crash();
  t.like(await perform({ press: 'X', shows: field }), { failure: { code: 'crash' } });
  t.like(await perform(open), { failure: { code: 'crash' } });
  t.is((await perform({ relaunch: true })).failure, undefined);
  t.is((await perform(open)).failure, undefined);
});

test('a relaunch does not hide a crash that no step has reported', async (t) => {
  for (const earlier of [open, { expect: field }]) {
    const app = searchApp();
    const { perform } = await launched(t, app);
    await perform(earlier);
    app.screen.crash();
    await sleep(200);
    t.like(await perform({ relaunch: true }), { failure: { code: 'crash' } });
  }
});

test("a listener's time is off the clock, and what it throws fails the step", async (t) => {
  const spans = [];
  const listener = {
    onEvent: ({ type, at, from }) => type === 'off-clock' && spans.push(at - from),
    async afterStep({ step }) {
      await sleep(60_000);
      if (step?.action.kind === 'expect') throw new Error('it broke');
    },
  };
  const { perform } = await launched(t, undefined, () => listener);
  t.is((await perform(open)).failure, undefined);
  t.true(spans.at(-1) >= 60_000);
  t.like(await perform({ expect: field }), { failure: { status: 'blocked', code: 'host' } });
});

test('a step that the app hangs on has the code of a hang', async (t) => {
  const app = searchApp();
  const { perform } = await launched(t, app);
  app.screen.on.X = () => (app.screen.isHung = true);
  t.like(await perform({ press: 'X', shows: field }), { failure: { status: 'failed', code: 'hang' } });
});
