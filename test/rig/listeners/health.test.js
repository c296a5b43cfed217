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

test('an app that cannot be pinged passes, and that is said', async (t) => {
  const app = searchApp();
  app.screen.takesPings = false;
  const { status, unmeasured } = await pass(t, app, [open, { idle: '1ms' }]);
  t.is(status, 'passed');
  t.deepEqual(
    unmeasured.map(({ reason }) => reason),
    ['Not measured: whether the app hangs. It offers no way to ask its main loop.'],
  );
});

function withAlert() {
  const app = searchApp();
  const alert = app.screen.window('alert', { isAlert: true, open: false });
  app.screen.add(alert.root, { role: 'text', name: 'Disk full' });
  app.onOpen = () => Object.assign(alert, { open: true });
  app.screen.on.Return = () => ([alert.open, app.field.shown] = [false, false]);
  return app;
}

test('an alert fails although it is gone by the end, unless a step awaited it', async (t) => {
  const dismiss = { press: 'Return', hides: field };
  const { problem } = await pass(t, withAlert(), [open, dismiss]);
  t.like(problem, { name: 'alerts', status: 'failed' });
  t.regex(problem.reason, /which says "Disk full"/);
  for (const expect of [{ text: 'Disk full' }, { windows: 3 }])
    t.like(await pass(t, withAlert(), [open, { expect }, dismiss], { cycles: 2 }), { status: 'passed', warnings: [] });
});

test('an alert that the plan has a name for passes', async (t) => {
  for (const alert of [{ title: 'alert' }, { has: { text: 'Disk full' } }]) {
    const { status, warnings } = await passOn(sandbox(t), withAlert().screen, {
      windows: { ...searchWindows, alert },
      steps: [open],
    });
    t.is(status, 'passed');
    t.deepEqual(warnings, []);
  }
});

test('a broad selector that also matches in an alert has not awaited it', async (t) => {
  const steps = [open, { expect: { role: 'text' } }, { press: 'Return', hides: field }];
  t.like((await pass(t, withAlert(), steps)).problem, { name: 'alerts', status: 'failed' });
});

test('an alert that is the first window fails although it has closed', async (t) => {
  const app = withAlert();
  const { windows, on } = app.screen;
  for (const window of windows.values()) window.open = window.id === 'alert';
  on.Return = () => ([windows.get('alert').open, app.main.open] = [false, true]);
  t.like((await pass(t, app, [{ press: 'Return', opens: 'main' }])).problem, { name: 'alerts', status: 'failed' });
});

test('a stray window warns although it has closed, and the plan names another by its contents', async (t) => {
  const app = searchApp();
  const stray = app.screen.window('stray', { open: false });
  app.onOpen = () => Object.assign(stray, { open: true });
  app.screen.on.Escape = () => ([stray.open, app.field.shown] = [false, false]);
  t.regex((await pass(t, app, [open, close])).warnings[0].reason, /no step awaited: "stray"/);
});

test('a crash or a hang after the last step fails, each with its code', async (t) => {
  const problemAfter = async (harm) => {
    const app = searchApp();
    app.onOpen = () => sleep(100).then(() => harm(app.screen));
    return (await pass(t, app, [open])).problem;
  };
  t.like(await problemAfter((screen) => screen.crash()), { name: 'exit', status: 'failed', code: 'crash' });
  t.like(await problemAfter((screen) => (screen.isHung = true)), {
    name: 'responsiveness',
    status: 'failed',
    code: 'hang',
  });
});

test('a main window that goes unasked fails, and one that a step closes does not', async (t) => {
  const vanishing = () => {
    const app = searchApp();
    app.side.open = false;
    app.screen.on.Escape = () => Object.assign(app.main, { open: false });
    return app;
  };
  t.like((await pass(t, vanishing(), [open, close])).problem, { name: 'main window', status: 'failed' });
  t.is((await pass(t, vanishing(), [open, { press: 'Escape', closes: 'main' }])).status, 'passed');
  t.is((await pass(t, vanishing(), [open, close, { expect: { windows: 0 } }])).status, 'passed');
});

test('a crash well after the last input fails', async (t) => {
  const app = searchApp();
  app.onOpen = () => sleep(900).then(() => app.screen.crash());
  t.like((await pass(t, app, [open])).problem, { name: 'exit', code: 'crash' });
});

test('an uncaught exception fails with its class alone, unless the plan allows that class', async (t) => {
  const app = searchApp();
  app.screen.output = 'Exception in thread "main" java.lang.IllegalStateException: my diary\n\tat A.b(A.java:1)\n';
  const { problem } = await pass(t, app, [open]);
  t.is(problem.reason, "The app's output shows an uncaught Java exception (java.lang.IllegalStateException).");
  t.regex(problem.log, /^private\//);
  const allowing = (text) =>
    passOn(sandbox(t), app.screen, { launches: 1, allow: [{ check: 'uncaught errors', text, because: 'Known.' }] });
  t.is((await allowing('java.lang.IllegalStateException')).status, 'passed');
  t.is((await allowing('java.io.IOException')).status, 'failed');
});

test('a main window that goes blank by itself fails, and one that an input empties does not', async (t) => {
  const statusWith = async (delay) => {
    const { screen, main } = searchApp();
    const cover = { ...main.bounds, colour: 0xffffffff };
    screen.on.K = () => {
      screen.windows.get('panel').open = true;
      void sleep(delay).then(() => screen.react(() => screen.canvas.push(cover)));
    };
    const steps = [{ press: 'K', opens: 'panel' }, { idle: '1s' }];
    return (await passOn(sandbox(t), screen, { windows: searchWindows, steps })).problem?.reason;
  };
  t.regex(await statusWith(800), /"main" \S+ went blank by itself/);
  t.is(await statusWith(0), undefined);
});
