import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { now } from '../../../dist/rig/base/clock.js';
import { Unanswered } from '../../../dist/rig/base/fault.js';
import { Covered } from '../../../dist/rig/ports/input.js';
import { closeSystem, field, passOn, searchApp, searchWindows, sessionOn } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

test.after.always(closeSystem);

const [open, close] = [
  { press: 'F', shows: field },
  { press: 'Escape', hides: field },
];
const pass = (t, app, steps, { cycles = 1, warmup = 0, ...options } = {}) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, cycles, warmup, steps }, options);
const never = () => new Promise(() => {});
const refuse = () => Promise.reject(new Unanswered('It is busy.'));

test('the session refuses an input that nothing witnesses, whatever a plan was checked for', async (t) => {
  const written = { windows: searchWindows, steps: [{ press: 'X' }, open, { expect: field }, { run: 'true' }] };
  for (const next of [2, 3]) {
    const { session, steps } = await sessionOn(sandbox(t), searchApp().screen, written);
    await session.perform(steps[0]);
    const fault = await t.throwsAsync(session.perform(steps[next]), {
      message: /^Nothing shows that this "press" arrived/,
    });
    t.is(fault.status, 'blocked');
    await session.close();
  }
  const closedAfter = async (...numbers) => {
    const { session, steps } = await sessionOn(sandbox(t), searchApp().screen, written);
    for (const number of numbers) await session.perform(steps[number]);
    return (await session.close()).verdicts.map(({ status }) => status);
  };
  t.deepEqual(await closedAfter(0), ['blocked']);
  t.deepEqual(await closedAfter(0, 1), []);
});

for (const [how, answer, ending] of [
  ['hangs', never, '\\.\n'],
  ['refuses', refuse, '\\. It is busy\\.\n'],
]) {
  for (const effect of [
    { opens: 'panel' },
    { closes: 'panel' },
    { shows: field },
    { hides: field },
    { focuses: field },
  ]) {
    test(`before "${Object.keys(effect)}", an app that ${how} is not said to have shown anything`, async (t) => {
      const through = ({ method }, truly) => (method === 'rootOf' ? answer() : truly());
      const { problem } = await pass(t, searchApp(), [{ press: 'F', ...effect, timeout: '500ms' }], { through });
      t.regex(
        problem.reason,
        new RegExp(`^F is to .*, but the state before it could not be read within 500 ms${ending}`),
      );
    });
  }
}

test('a time-out says so when most of the time went before the input', async (t) => {
  const reasonAfter = async (delay) => {
    const through = ({ method }, truly) =>
      method === 'press' ? never() : method === 'takeFocus' ? sleep(delay, true) : truly();
    return (await pass(t, searchApp(), [{ ...open, timeout: '4s' }], { through })).problem.reason;
  };
  const [prompt, late] = await Promise.all([reasonAfter(0), reasonAfter(2100)]);
  t.regex(prompt, /^The input could not be sent/);
  t.notRegex(prompt, /The step had used/);
  t.regex(late, /The step had used [\d.]+ s of its time before the input/);
});

test('a failed step logs what it waited for and saw, in order', async (t) => {
  const { problem } = await pass(t, searchApp(), [{ press: 'X', shows: field, timeout: '2s' }]);
  t.deepEqual(
    problem.callLog.map(({ message }) => message),
    [
      'waiting for the keyboard focus',
      'waiting for { role: textfield, name: "Search" } not to be showing, before the input',
      'saw 0 matches',
      'key posted',
      'waiting for { role: textfield, name: "Search" } to be showing',
      'saw 0 matches',
    ],
  );
  const times = problem.callLog.map(({ atMs }) => atMs);
  t.deepEqual(
    times,
    times.toSorted((a, b) => a - b),
  );
});

test('effects are awaited side by side, and a time-out names the one that is unmet', async (t) => {
  const app = searchApp();
  // The field shows only until the rig has read it so, and the panel closes only after that.
  app.panel.open = true;
  const through = async ({ method }, truly) => {
    const answer = await truly();
    if (method === 'read' && answer.name === 'Search' && answer.showing)
      [app.field.shown, app.panel.open] = [false, false];
    return answer;
  };
  t.is((await pass(t, app, [{ ...open, closes: 'panel' }], { through })).status, 'passed');
  const other = searchApp();
  other.panel.open = true;
  const { problem } = await pass(t, other, [{ press: 'W', closes: 'panel', shows: field, timeout: '2s' }]);
  t.regex(problem.reason, /^W did not show/);
});

/** Notes the cycles in which the side window, which holds nothing, is searched. */
function searchesOf(app) {
  const cycles = new Set();
  const through = ({ method, window }, truly) => {
    if (method === 'rootOf' && window === 'side' && app.field.shown === false && app.hasClosed)
      cycles.add(app.openings);
    return truly();
  };
  const { Escape, F } = app.screen.on;
  app.screen.on.Escape = () => Escape(Object.assign(app, { hasClosed: true }));
  app.screen.on.F = () => F(Object.assign(app, { hasClosed: false }));
  return { cycles, through };
}

test('the cache is confirmed at intervals and in the last cycle, and not in each', async (t) => {
  const app = searchApp();
  const { cycles, through } = searchesOf(app);
  t.is((await pass(t, app, [open, close], { cycles: 25, through })).status, 'passed');
  for (const cycle of [10, 20, 25]) t.true(cycles.has(cycle), String(cycle));
  t.true(cycles.size < 20);
});

test('the search that confirms is in neither the measure nor the cycle', async (t) => {
  const app = searchApp();
  const through = ({ method }, truly) =>
    method === 'rootOf' && app.openings === 5 && !app.field.shown ? sleep(1500).then(truly) : truly();
  const { samples } = await pass(t, app, [open, { ...close, measure: 'close', timeout: '30s' }], {
    cycles: 5,
    through,
  });
  // Searching the two windows takes 3 s.
  t.true(Math.max(samples.close.at(-1), samples.cycle.at(-1)) < 3000);
});

const toolThat = (begin, end) => ({
  name: 'memory',
  tool: { check: 'tool', begin: async () => begin?.(), end: async () => end?.() },
});

test('under a tool, the cache is confirmed after the tool is done', async (t) => {
  const app = searchApp();
  let [isMeasuring, searches] = [false, 0];
  const through = ({ method }, truly) => {
    if (method === 'rootOf' && isMeasuring && !app.field.shown) searches += 1;
    return truly();
  };
  // At once, so that no wait runs out of patience on a busy host.
  const immediate = (call, truly) =>
    call.method === 'press' ? truly().then((at) => sleep(1, at)) : through(call, truly);
  app.onOpen = () => app.openings === 20 && app.screen.add(app.side.root, field);
  const kind = toolThat(
    () => (isMeasuring = true),
    () => (isMeasuring = false),
  );
  const { problem } = await pass(t, app, [{ ...open, timeout: '2s' }, close], {
    warmup: 4,
    cycles: 26,
    kind,
    through: immediate,
  });
  t.is(searches, 0);
  t.regex(problem.reason, /that was showing before/);
  t.is(problem.place.cycle, 31);
});

test('a plan that cannot run one more cycle still passes under a tool, with a warning', async (t) => {
  const app = searchApp();
  const kind = toolThat(undefined, () => delete app.screen.on.F);
  const { status, warnings } = await pass(t, app, [{ ...open, timeout: '2s' }, close], { cycles: 6, kind });
  t.is(status, 'passed');
  t.regex(warnings[0].reason, /^Not measured: .*F did not show/);
});

test('a field that takes the place of the cached one is searched for without the patience of a tool', async (t) => {
  const app = searchApp();
  let [looks, looksBeforeSearch] = [0, undefined];
  app.onOpen = () => {
    if (app.openings === 8) app.field = app.screen.add(app.main.root, field);
  };
  const through = ({ method }, truly) => {
    if (app.openings === 8 && method === 'list') looks += 1;
    if (app.openings === 8 && method === 'rootOf') looksBeforeSearch ??= looks;
    return truly();
  };
  t.is((await pass(t, app, [open, close], { cycles: 9, through })).status, 'passed');
  // A look takes a millisecond or more, so 100 ms of patience would be about a hundred.
  t.true(looksBeforeSearch < 40, String(looksBeforeSearch));
});

const absentFor = (span) => [open, { expect: { name: 'Error', absent: true, for: span }, timeout: '30s' }];

for (const [how, silence] of [
  ['is stuck', (truly, left) => sleep(left).then(truly)],
  ['refuses', refuse],
]) {
  test(`a stretch in which the app ${how} does not show that something stayed absent`, async (t) => {
    const silentFor = (length, span) => {
      const app = searchApp();
      let [searches, until] = [0, 0];
      const through = ({ method, window }, truly) => {
        if (method === 'rootOf' && window === 'side' && app.field.shown && ++searches === 3) until = now() + length;
        return method === 'rootOf' && now() < until ? silence(truly, until - now()) : truly();
      };
      return pass(t, app, absentFor(span), { through });
    };
    const [mostly, briefly] = await Promise.all([silentFor(3000, '3s'), silentFor(1000, '6s')]);
    t.regex(mostly.problem.reason, /but the app gave no answer for .*, so most of that time was not seen/);
    t.is(briefly.status, 'passed');
    t.regex(briefly.warnings[0].reason, /could not look during that time, and ran longer/);
  });
}

test('a window without a tree may hide a second target', async (t) => {
  const app = searchApp();
  app.side.root = undefined;
  const step = { click: { name: 'Add' }, changes: { text: '/^Notes/' }, timeout: '1s' };
  t.like((await pass(t, app, [step])).problem, { status: 'blocked' });
  t.is((await pass(t, app, [{ ...step, in: 'main', timeout: '5s' }])).status, 'passed');
});

for (const [roles, clicked, hasSibling] of [
  [['text', 'text'], 1],
  [['group', 'text'], 1],
  [['cell', 'text'], 0, true],
  [['text', 'link', 'text'], 1, true],
  [['group', 'text'], undefined, true],
  [['group', 'button'], undefined],
]) {
  const title = `${roles.join(' > ')}${hasSibling ? ', with more beside it,' : ''}`;
  test(`one text on ${title} is ${clicked === undefined ? 'two targets' : 'one target'}`, async (t) => {
    const app = searchApp();
    const chain = [app.screen.windows.get('main').root];
    for (const role of roles) chain.push(app.screen.add(chain.at(-1), { role, name: 'More' }));
    if (hasSibling) app.screen.add(chain[1], { role: 'image' });
    app.screen.on.click = (element) => Object.assign(app.counter, { name: `Clicked ${chain.indexOf(element) - 1}` });
    const { status } = await pass(t, app, [
      { expect: { name: 'More', count: roles.length } },
      { click: { name: 'More' }, shows: { text: 'Clicked' }, timeout: '3s' },
    ]);
    t.deepEqual(
      [status, app.counter.name],
      clicked === undefined ? ['blocked', 'Notes: 0'] : ['passed', `Clicked ${clicked}`],
    );
  });
}

test('a failure says what the user can do about a title, a field or an element that stays', async (t) => {
  const app = searchApp();
  app.side.title = 'a.txt  - Notes';
  const reasonOf = async (step) => (await pass(t, app, [{ ...step, timeout: '2s' }])).problem.reason;
  const windows = { main: { title: 'main' }, side: { title: 'a.txt - Notes' } };
  const { problem } = await passOn(sandbox(t), app.screen, {
    windows,
    steps: [{ expect: { window: 'side' }, timeout: '1s' }],
  });
  t.regex(problem.reason, /differs from that only in its spaces/);
  app.side.title = 'side';
  t.regex(await reasonOf({ expect: { name: 'Add', absent: true } }), /"Add" } did not go away within 2 s\. It saw 1/);
  for (const element of app.screen.elements.values()) element.focused = false;
  t.regex(await reasonOf({ type: 'hello' }), /^No text field had the focus .*Name the field with "into"/);
});

test('an app that cannot be pinged passes, and that is said', async (t) => {
  const app = searchApp();
  app.screen.takesPings = false;
  const { status, warnings } = await pass(t, app, [open, { idle: '1ms' }]);
  t.is(status, 'passed');
  t.deepEqual(
    warnings.map(({ reason }) => reason),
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

test('a twin that stays is not passed because the plan cannot run one more cycle', async (t) => {
  const app = searchApp();
  const kind = toolThat(
    () => app.screen.add(app.side.root, field),
    () => delete app.screen.on.K,
  );
  const panel = [
    { press: 'K', opens: 'panel', timeout: '2s' },
    { press: 'W', closes: 'panel' },
  ];
  const { status } = await pass(t, app, [...panel, open, close], { warmup: 4, cycles: 3, kind });
  t.not(status, 'passed');
});

test('an alert in answer to the one more cycle is not held against the app, and one before it is', async (t) => {
  const statusWith = async (isEarly) => {
    const app = withAlert();
    const showAlert = app.onOpen;
    app.onOpen = () => {};
    const runOut = () => {
      app.screen.on.F = showAlert;
      if (isEarly) showAlert();
    };
    const kind = toolThat(undefined, runOut);
    return (await pass(t, app, [{ ...open, timeout: '2s' }, close], { cycles: 6, kind })).status;
  };
  t.deepEqual([await statusWith(false), await statusWith(true)], ['passed', 'failed']);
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

test('a list that is rebuilt at every look hides no match elsewhere, and blocks only a count that it may be in', async (t) => {
  const run = (expect) => {
    const app = searchApp();
    const [bar, list] = ['toolbar', 'list'].map((role) => app.screen.add(app.main.root, { role, name: role }));
    app.screen.add(bar, { role: 'button', name: 'Stop' });
    let rows = 0;
    Object.defineProperty(list, 'children', { get: () => [{ ref: `main gone ${++rows}` }] });
    return pass(t, app, [{ expect, timeout: '1s' }]);
  };
  t.is((await run({ name: 'Stop' })).status, 'passed');
  t.is((await run({ name: 'Start', absent: true, within: { name: 'toolbar' } })).status, 'passed');
  const { problem } = await run({ name: 'Start', absent: true });
  t.is(problem.status, 'blocked');
  t.regex(problem.reason, /faster than that can be read/);
});

test('a click is aimed again while its element is covered, and blocked if it stays so', async (t) => {
  const coveredFor = async (refusals) => {
    const app = searchApp();
    let clicks = 0;
    const through = ({ method }, answer) =>
      method === 'click' && ++clicks <= refusals ? Promise.reject(new Covered('blocked', 'It is covered.')) : answer();
    const steps = [{ click: { role: 'button', name: 'Add' }, shows: { name: 'Notes: 1' } }];
    const { status, problem } = await pass(t, app, steps, { through });
    return [status, problem?.reason.split('\n')[0], app.counter.name];
  };
  t.deepEqual(await coveredFor(1), ['passed', undefined, 'Notes: 1']);
  t.deepEqual(await coveredFor(Infinity), ['blocked', 'It is covered.', 'Notes: 0']);
});
