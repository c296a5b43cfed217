import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { passOn, Screen } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

/** An app whose first window has one text. If `lasts` is given, the main window then takes its place. */
function startingWith({ text, hints, lasts }) {
  const screen = new Screen();
  const first = Object.assign(screen.window('first', { title: 'Notes' }), { hints });
  const label = screen.add(first.root, { role: 'text', name: text });
  const main = screen.window('main', { title: 'Notes', open: false });
  screen.add(main.root, { role: 'button', name: 'Add' });
  const giveWay = () => {
    first.open = false;
    main.open = true;
  };
  return { screen, label, change: lasts && { after: lasts, make: giveWay } };
}

/** `change` is made that long after the first question, which follows the start at once. */
function launch(t, { screen, change }, { budgeted, ...written } = {}) {
  let isStarted = false;
  const through = (_, answer) => {
    if (change && !isStarted) sleep(change.after).then(() => screen.react(change.make));
    isStarted = true;
    return answer();
  };
  const kind = { options: { budgets: budgeted?.map((measure) => ({ measure, limit: 60_000 })) } };
  return passOn(sandbox(t), screen, { launches: 1, ...written }, { through, kind });
}

function assertLaunchAt(t, { status, problem, samples, warnings, unmeasured }, time) {
  t.is(status, 'passed', problem?.reason);
  for (const name of ['launch', 'launch.frame'])
    t.true(samples[name][0] >= time && samples[name][0] < time + 300, `${name}: ${samples[name]}`);
  t.deepEqual([...warnings, ...unmeasured], []);
}

const borderless = { isBorderless: true };
const budgeted = ['launch.frame'];

for (const [what, first, settings] of [
  ['says what it is', { text: 'Notes 1.0', hints: { isSplash: true }, lasts: 8000 }],
  ['has no border and no control', { text: 'Notes 1.0', hints: borderless, lasts: 2000 }],
  ['only says that it is loading', { text: 'Loading notes', lasts: 8000 }],
  ['has no control, under a budget', { text: 'Notes 1.0', lasts: 2000 }, { budgeted }],
  [
    'has the title that app.ready names',
    { text: 'Notes 1.0', hints: borderless, lasts: 2000 },
    { ready: { window: 'main' }, windows: { main: { title: 'Notes' } } },
  ],
])
  test.serial(`a launch does not end at a splash screen that ${what}`, async (t) =>
    assertLaunchAt(t, await launch(t, startingWith(first), settings), first.lasts),
  );

test.serial('a window with a button is not ready while it only asks to wait, unless that stays', async (t) => {
  const loading = (after) => {
    const { screen, label } = startingWith({ text: 'Loading your mailbox…' });
    screen.add(screen.windows.get('first').root, { role: 'button', name: 'Open' });
    return { screen, change: { after, make: () => Object.assign(label, { name: 'Three messages' }) } };
  };
  assertLaunchAt(t, await launch(t, loading(2500)), 2500);
  assertLaunchAt(t, await launch(t, loading(60_000)), 0);
});

test.serial('a splash screen that stays fails the launch', async (t) => {
  for (const first of [
    { text: 'Notes 1.0', hints: { isSplash: true } },
    { text: 'Starting Notes' },
    { text: 'Connecting…' },
  ]) {
    const { problem } = await launch(t, startingWith(first));
    t.like(problem, { stage: 'launch', status: 'failed', code: 'not-ready' });
    t.regex(problem.reason, /splash screen/);
  }
});

test.serial('a borderless window that stays keeps its time, and needs a name or a step to meet a budget', async (t) => {
  const kiosk = () => startingWith({ text: '12:00', hints: borderless });
  const named = { ready: { window: 'main' }, windows: { main: { title: 'Notes' } } };
  assertLaunchAt(t, await launch(t, kiosk(), { budgeted, ...named }), 0);
  assertLaunchAt(t, await launch(t, kiosk(), { budgeted, steps: [{ expect: { text: '12:00' } }] }), 0);
  t.like((await launch(t, kiosk(), { budgeted })).problem, { name: 'splash screen', status: 'blocked' });
});

test.serial('a window with a title bar is not waited for without a budget, and is named if it gives way', async (t) => {
  const { status, unmeasured } = await launch(t, startingWith({ text: 'Notes 1.0', lasts: 200 }));
  t.is(status, 'passed');
  t.regex(unmeasured[0].reason, /gave way to another by itself/);
});

test.serial('with "has", the launch and its frame end at that element', async (t) => {
  const app = startingWith({ text: 'Loading' });
  app.change = { after: 2000, make: () => Object.assign(app.label, { name: 'Content loaded' }) };
  const settings = { ready: { window: 'main' }, windows: { main: { has: { text: 'Content loaded' } } } };
  assertLaunchAt(t, await launch(t, app, settings), 2000);
});
