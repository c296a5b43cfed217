import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const open = { press: 'F', shows: field };
const close = { press: 'Escape', hides: field };
const error = 'Could not save: disk error';

const pass = (t, app, scenario, options) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, steps: [open, close], ...scenario }, options);

function assertAlert(t, { problem }, words = /Could not save/) {
  t.like(problem, { name: 'alerts', status: 'failed' });
  t.regex(problem.reason, words);
}

const assertClean = (t, outcome) => t.like(outcome, { problem: undefined, warnings: [], unmeasured: [] });

/** An app that does something at one opening of its search field. */
function appThat(act, opening = 1) {
  const app = searchApp();
  app.onOpen = () => void (app.openings === opening && act(app));
  return app;
}

function addWindow({ screen }, text, options) {
  const window = screen.window('message', options);
  screen.add(window.root, { role: 'text', name: text });
  return window;
}

function addPart({ screen, main }, facts, ...texts) {
  const part = screen.add(main.root, { role: 'group', ...facts });
  for (const name of texts) screen.add(part, { role: 'text', name });
  return part;
}

const later = ({ screen }, milliseconds, change) => sleep(milliseconds).then(() => screen.react(change));

test("an error counts in any window that has only the main one's title", async (t) => {
  for (const isAlert of [true, false])
    assertAlert(
      t,
      await pass(
        t,
        appThat((app) => addWindow(app, error, { title: 'main', isAlert })),
      ),
    );
});

test('an error that stands in for the main window counts, unless the plan asks for its words', async (t) => {
  const fatal = () => {
    const app = searchApp();
    for (const window of [app.main, app.side]) window.open = false;
    addWindow(app, error, { title: 'main', isAlert: true });
    return app;
  };
  const steps = [{ expect: { window: 'main' } }, { expect: { windows: 1 } }];
  assertAlert(t, await pass(t, fatal(), { steps }));
  assertClean(t, await pass(t, fatal(), { steps: [{ expect: { text: 'Could not save' } }] }));
  assertClean(t, await pass(t, fatal(), { steps, windows: { main: { has: { text: 'disk error' } } } }));
});

test('an error inside a window counts as a bar, as a dialog and as a plain label', async (t) => {
  for (const facts of [{ isNotice: true }, { isAlert: true }, {}])
    assertAlert(
      t,
      await pass(
        t,
        appThat((app) => addPart(app, facts, error)),
      ),
      /inside "main".*Could not save/,
    );
  assertAlert(
    t,
    await pass(
      t,
      appThat((app) => addPart(app, { isNotice: true, name: 'Error' }, 'Quota')),
    ),
    /Quota/,
  );
});

test('an error counts that shows in one cycle of many and goes with the next input', async (t) => {
  const app = appThat(({ screen }) => {
    const bar = addPart(app, { isNotice: true }, error);
    const { Escape } = screen.on;
    screen.on.Escape = () => {
      for (const element of [bar, ...bar.children]) element.shown = false;
      Escape();
    };
  }, 30);
  assertAlert(t, await pass(t, app, { cycles: 40 }));
});

for (const [when, milliseconds, cycles] of [
  ['after the last step', 3000, 1],
  ['among the cycles', 600, 100],
])
  test(`a toast that tells of a failure and leaves by itself ${when} only warns`, async (t) => {
    const app = appThat(async () => {
      const toast = addPart(app, { isNotice: true }, 'Sync failed. Trying again');
      await later(app, milliseconds, () =>
        [toast, ...toast.children].map((one) => Object.assign(one, { shown: false })),
      );
    });
    const { problem, warnings } = await pass(t, app, { cycles });
    t.is(problem, undefined);
    t.regex(warnings[0].reason, /^A toast told of a failure, and left by itself: .*Sync failed/);
  });

test('an error counts that comes and goes while the app is idle', async (t) => {
  const app = appThat(async () => {
    await sleep(1000);
    const window = addWindow(app, error);
    await later(app, 2000, () => Object.assign(window, { open: false }));
  });
  assertAlert(t, await pass(t, app, { steps: [open, { idle: '5s' }] }));
});

test('a message that tells of no failure counts only if it stays', async (t) => {
  const staying = (milliseconds) =>
    appThat((app) => {
      const window = addWindow(app, 'Saved', { isAlert: true });
      later(app, milliseconds, () => Object.assign(window, { open: false }));
    });
  const steps = [open, close].map((step) => ({ ...step, in: 'main' }));
  for (const milliseconds of [30, 4000]) assertClean(t, await pass(t, staying(milliseconds), { steps, cycles: 5 }));
  assertAlert(t, await pass(t, staying(60_000), { steps }), /Saved/);
});

test('what only informs, is empty or is content does not count', async (t) => {
  const lines = Array.from({ length: 8 }, (_, index) => `Could not reach host ${index}`);
  const habits = [
    (app) => addPart(app, { isNotice: true, name: 'Information' }, 'An update is ready'),
    (app) => addPart(app, { isNotice: true, name: 'Error' }),
    (app) => addPart(app, {}, '0 errors', 'Error log'),
    (app) => addPart(app, { isContent: true }, error),
    (app) => addPart(app, { role: 'list' }, error),
    (app) => addPart(app, {}, ...lines),
    (app) => addPart(app, { role: 'textarea', value: error }),
    (app) => addPart(app, { role: 'menuitem', name: error }),
  ];
  for (const habit of habits) assertClean(t, await pass(t, appThat(habit)));
  const about = appThat((app) => addWindow(app, 'Version 1', { title: 'About Notes', isAlert: true }));
  t.is((await pass(t, about)).status, 'passed');
});

test('an error counts among many labels that were there before it', async (t) => {
  const app = appThat(({ screen }) => screen.add(form, { role: 'text', name: error }), 2);
  const form = addPart(app, {}, ...'Name Size Kind Owner Group Created Changed Opened'.split(' '));
  assertAlert(t, await pass(t, app, { cycles: 4 }));
});

test("a label that repeats the title is a document's name, unless it is a sentence", async (t) => {
  const titled = (text) =>
    appThat((app) => {
      app.main.title = `${text} - main`;
      app.screen.add(app.main.root, { role: 'textarea' });
      addPart(app, {}, text);
    });
  assertClean(t, await pass(t, titled('Could not save the whales.txt')));
  assertAlert(t, await pass(t, titled('Could not save the notes.')));
});

test("an error counts in a list that is a live region, behind a label's name, and in the title", async (t) => {
  const faults = [
    (app) => app.screen.add(addPart(app, { role: 'list' }), { role: 'text', name: error, isStatus: true }),
    ({ screen, main }) => screen.add(main.root, { role: 'text', name: 'Status', value: error }),
    (app) => Object.assign(app.main, { title: `main - ${error}` }) && addPart(app, { role: 'textarea' }),
  ];
  for (const fault of faults) assertAlert(t, await pass(t, appThat(fault)));
});

test('to allow one label accepts no other beside it', async (t) => {
  const known = 'Could not sync.';
  const allow = [{ check: 'alert', text: known, because: 'It is offline.' }];
  const withLabels = (...texts) =>
    pass(
      t,
      appThat((app) => addPart(app, {}, ...texts)),
      { allow },
    );
  t.is((await withLabels(known)).status, 'passed');
  assertAlert(t, await withLabels(known, error));
});

test('to await the words before a failure is not to mean it', async (t) => {
  const awaiting = (text) =>
    pass(
      t,
      appThat((app) => addPart(app, {}, 'Upload failed: over quota')),
      { steps: [open, { expect: { text } }, close] },
    );
  assertAlert(t, await awaiting('Upload'), /Upload failed/);
  for (const text of ['Upload failed', 'over quota']) assertClean(t, await awaiting(text));
});

test('a step means the error that it selects, and no other in the same label', async (t) => {
  const steps = [open, { expect: { text: 'Could not save' } }, close];
  assertClean(
    t,
    await pass(
      t,
      appThat((app) => addPart(app, { isNotice: true }, error)),
      { steps, cycles: 3 },
    ),
  );
  const app = appThat(({ counter }) => Object.assign(counter, { name: error }));
  assertAlert(t, await pass(t, app, { steps: [{ expect: { text: 'Notes: 0' } }, open] }));
});

test('allow accepts one alert by its words or its title, and not another', async (t) => {
  const both = () =>
    appThat((app) => {
      addWindow(app, 'Trial ends soon', { title: 'Licence', isAlert: true });
      addPart(app, { isNotice: true }, error);
    });
  const allowing = (...texts) => ({ allow: texts.map((text) => ({ check: 'alert', text, because: 'It is known.' })) });
  const { problem } = await pass(t, both(), allowing('Trial ends'));
  assertAlert(t, { problem });
  t.notRegex(problem.reason, /Trial/);
  t.is((await pass(t, both(), allowing('Licence', 'disk error'))).status, 'passed');
});

test('a window without a tree goes by its title, and is otherwise not measured', async (t) => {
  const blind = (title) =>
    appThat(({ screen }) => Object.assign(screen.window('blind', { title }), { root: undefined }));
  const steps = [{ ...open, in: 'main' }];
  assertAlert(t, await pass(t, blind('Error'), { steps }), /"Error"/);
  const { status, warnings, unmeasured } = await pass(t, blind('Palette'), { steps });
  t.deepEqual([status, warnings], ['passed', []]);
  t.regex(unmeasured[0].reason, /whether an error shows in "Palette"/);
});

test('healthy cycles that look alike are not read for alerts', async (t) => {
  const readsIn = async (cycles) => {
    const app = searchApp();
    let reads = 0;
    const through = ({ method }, answer) => {
      if (method === 'childrenOf') reads += 1;
      return answer();
    };
    const windows = { ...searchWindows, panel: { title: 'panel' } };
    const steps = [
      { press: 'K', opens: 'panel' },
      { press: 'W', closes: 'panel' },
    ];
    assertClean(t, await pass(t, app, { windows, steps, cycles }, { through }));
    return reads;
  };
  t.is(await readsIn(30), await readsIn(3));
});

test('an app with more windows than the limit is blocked', async (t) => {
  const app = appThat(({ screen }) => {
    for (let index = 0; index < 200; index += 1) screen.window(`extra ${index}`);
  });
  const { problem } = await pass(t, app);
  t.is(problem.status, 'blocked');
  t.regex(problem.reason, /over 100 windows/);
});

test('a key that a prompt may have taken is no failure of the app', async (t) => {
  const app = searchApp();
  const tip = app.screen.window('tip', { open: false });
  app.screen.on.F = () => Object.assign(tip, { open: true });
  app.screen.on.Return = () => Object.assign(tip, { open: false });
  const { problem } = await pass(t, app, {
    windows: { tip: { title: 'tip' } },
    dismiss: { window: 'tip', press: 'Return' },
  });
  t.like(problem, { status: 'blocked', code: 'no-effect' });
  t.regex(problem.reason, /may have taken it/);
});

test('clicking its OK button does not make an error expected, and awaiting its words does', async (t) => {
  const withBox = () =>
    appThat((app) => {
      const box = addWindow(app, error, { isAlert: true });
      box.root.isNotice = true;
      app.screen.add(box.root, { role: 'button', name: 'OK' });
      app.screen.on.click = () => Object.assign(box, { open: false });
    });
  const okay = { click: { name: 'OK' }, hides: { name: 'OK' } };
  assertAlert(t, await pass(t, withBox(), { steps: [open, okay] }));
  assertClean(t, await pass(t, withBox(), { steps: [open, { expect: { text: 'Could not save' } }, okay] }));
});

test("a label that repeats the window's title is the name of a document", async (t) => {
  const app = appThat(({ screen, main }) => {
    main.title = 'Upload failed.txt - Notes';
    screen.add(main.root, { role: 'text', name: 'Upload failed.txt' });
  });
  assertClean(t, await pass(t, app));
});
