import test from 'ava';
import { now, sleep } from '../../../dist/rig/base/clock.js';
import { Unanswered } from '../../../dist/rig/base/fault.js';
import { Covered } from '../../../dist/rig/ports/input.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const [open, _close] = [
  { press: 'F', shows: field },
  { press: 'Escape', hides: field },
];
const pass = (t, app, steps, { cycles = 1, warmup = 0, ...options } = {}) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, cycles, warmup, steps }, options);
const never = () => new Promise(() => {});
const refuse = () => Promise.reject(new Unanswered('It is busy.'));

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
      method === 'press' ? never() : method === 'takeFocus' ? sleep(delay).then(truly) : truly();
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
      'saw that',
      'waiting for { role: textfield, name: "Search" } not to be showing, before the input',
      'saw 0 matches',
      'key posted',
      'waiting for { role: textfield, name: "Search" } to be showing',
      'saw 0 matches',
      'gave up',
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
  const written = { windows: searchWindows, frames: false, steps: [{ ...open, closes: 'panel' }] };
  t.is((await passOn(sandbox(t), app.screen, written, { through })).status, 'passed');
  const other = searchApp();
  other.panel.open = true;
  const { problem } = await pass(t, other, [{ press: 'W', closes: 'panel', shows: field, timeout: '2s' }]);
  t.regex(problem.reason, /^W did not show/);
});

const absentFor = (span) => [open, { expect: { name: 'Error', absent: true, for: span }, timeout: '30s' }];

for (const [how, silence] of [
  ['is stuck', (truly, left) => sleep(left).then(truly)],
  ['refuses', refuse],
]) {
  test(`a stretch in which the app ${how} does not show that something stayed absent`, async (t) => {
    const silentFor = (length, span) => {
      const app = searchApp();
      // The first searches come before the span.
      let [searches, until] = [0, 0];
      const through = ({ method, window }, truly) => {
        if (method === 'rootOf' && window === 'side' && app.field.shown && ++searches === 20) until = now() + length;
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
