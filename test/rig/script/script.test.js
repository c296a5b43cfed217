import assert from 'node:assert';
import { writeFileSync } from 'node:fs';
import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const run = (t, steps, { app = searchApp(), ...more } = {}) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, steps, ...more });
const lineHere = () => Number(/script\.test\.js:(\d+)/.exec(new Error().stack.split('\n')[2])[1]);
const open = (app, options) => app.press('F', { shows: field, ...options });
const close = (app) => app.press('Escape', { hides: field });

test('a script reads, branches and measures, and setup hands its app on', async (t) => {
  const seen = [];
  let kept;
  const steps = async (_, { cycle }) => {
    if ((await kept.count(field)) === 0) await open(kept, { measure: 'open' });
    await kept.type(`audit ${cycle}`, { into: { name: /^search$/gi }, append: true });
    const [{ value }, windows] = await Promise.all([kept.read(field), kept.windows()]);
    seen.push([value, windows.map(({ title }) => title).join()]);
    if (cycle === 2) await close(kept);
  };
  const setup = (app) => {
    kept = app;
  };
  const { status, problem, samples } = await run(t, steps, { setup, cycles: 3 });
  t.is(status, 'passed', problem?.reason);
  t.deepEqual(seen, [
    ['audit 1', 'main,side'],
    ['audit 1audit 2', 'main,side'],
    ['audit 3', 'main,side'],
  ]);
  t.deepEqual([samples.open.length, samples.cycle.length], [2, 3]);
});

test("a cycle has the script's time between two steps, and not that before or after them", async (t) => {
  const { samples } = await run(t, async (app) => {
    await sleep(1500);
    await open(app);
    await sleep(200);
    await close(app);
    await sleep(1500);
  });
  t.true(samples.cycle[0] >= 200 && samples.cycle[0] < 220, `${samples.cycle}`);
});

const mistakes = {
  'no step': [() => {}, /^Nothing was checked/],
  'only a count': [(app) => app.count(field), /^Nothing was checked/],
  'only steps for another platform': [
    (app) => open(app, { platform: process.platform === 'darwin' ? 'linux' : 'macos' }),
    /^Nothing was checked/,
  ],
  'an unwitnessed last input': [(app) => app.press('F'), /^Nothing shows that this "press" arrived/],
  'a check in the place of a witness': [
    (app) => app.press('F').then(() => app.read(field)),
    /^Nothing shows that this "press" arrived/,
  ],
  'a last step that is not awaited': [(app) => void open(app), /^This "press" was not awaited/],
  'a step that ends unawaited while the script sleeps': [
    async (app) => {
      void open(app);
      await sleep(300);
    },
    /^This "press" was not awaited/,
  ],
  'two steps at once': [(app) => Promise.all([open(app), close(app)]), /^This "press" was not awaited/],
  'steps in forEach': [
    (app) => void [1].forEach(async () => await open(app).catch(() => {})),
    /^This "press" was not awaited/,
  ],
  'a misspelt effect': [(app) => app.press('F', { show: field }), /^Unknown key "show". Did you mean "shows"/],
  'a misspelt selector key': [(app) => app.read({ nme: 'Search' }), /^Unknown key "nme"/],
  'an unknown window': [(app) => app.press('K', { opens: 'panl' }), /^Unknown window "panl". Did you mean "panel"/],
  'an unknown variable': [(app) => app.type('${nme}', { into: field }), /^Unknown variable "nme"/],
  'no value': [(app) => app.type(undefined, { into: field }), /^"type" got no value/],
  'a pattern to type': [(app) => app.type(/a/, { into: field }), /^"type" must be a single value/],
  'a time-out without a unit': [(app) => open(app, { timeout: 500 }), /^"500" is not a duration/],
  'a reserved measure': [(app) => open(app, { measure: 'cycle' }), /^"cycle" is always timed/],
  'a slip of its own': [(app) => app.tap(field), /^The script threw TypeError: app.tap is not a function/],
};
for (const [what, [steps, reason]] of Object.entries(mistakes))
  test(`a script with ${what} is blocked`, async (t) => {
    const { status, problem } = await run(t, steps);
    t.is(status, 'blocked');
    t.regex(problem.reason, reason);
  });

test('a step that fails rejects at its line, and fails the pass even if that is caught', async (t) => {
  let [error, line, later] = [];
  const { status, problem } = await run(t, async (app) => {
    await open(app);
    line = lineHere() + 1;
    error = await app.press('X', { hides: field, timeout: '200ms' }).catch((caught) => caught);
    later = await close(app).catch((caught) => caught);
  });
  t.is(status, 'failed');
  t.like(problem.place, { file: 'test/rig/script/script.test.js', line, step: '2', cycle: 1 });
  t.regex(error.message, /^X did not hide .* within 200 ms.*\nCall log:\n.*key posted/s);
  t.regex(error.stack.split('\n    at ')[1], new RegExp(`script.test.js:${line}:`));
  t.like(later, { name: 'StepError', status: 'failed' });
});

test("the script's own assertion fails the pass at its line", async (t) => {
  let line;
  const { status, problem } = await run(t, async (app) => {
    const { name } = await app.read({ role: 'text' });
    line = lineHere() + 1;
    assert.strictEqual(name, 'Notes: 1');
  });
  t.is(status, 'failed');
  t.regex(problem.reason, /^The script threw AssertionError.*Notes: 1/s);
  t.is(problem.place.line, line);
});

test('a file witnesses the key before it only if that key wrote it', async (t) => {
  for (const [key, expected] of [
    ['S', 'passed'],
    ['X', 'failed'],
  ]) {
    const fake = searchApp();
    const steps = async (app) => {
      const save = () => writeFileSync(`${app.home}/saved.txt`, 'audit');
      fake.screen.on.S = save;
      save();
      await sleep(20);
      await app.press(key);
      await app.expect({ file: 'saved.txt', text: 'audit' }, { timeout: key === 'S' ? '10s' : '500ms' });
    };
    const { status, problem } = await run(t, steps, { app: fake });
    t.is(status, expected, problem?.reason);
  }
});

test("another platform's step does not come between a key and its witness", async (t) => {
  const fake = searchApp();
  const platform = process.platform === 'darwin' ? 'linux' : 'macos';
  const steps = async (app) => {
    fake.screen.on.S = () => writeFileSync(`${app.home}/saved.txt`, 'audit');
    await app.press('S');
    await app.expect({ file: 'elsewhere.txt' }, { platform });
    await app.expect({ file: 'saved.txt', text: 'audit' });
  };
  const { status, problem } = await run(t, steps, { app: fake });
  t.is(status, 'passed', problem?.reason);
});

test('an input without an effect goes out while the script waits for something else', async (t) => {
  const fake = searchApp();
  const arrived = new Promise((resolve) => {
    fake.screen.on.S = resolve;
  });
  const steps = async (app) => {
    await app.press('S');
    await arrived;
    await open(app);
  };
  t.is((await run(t, steps, { app: fake })).status, 'passed');
});

test('a relaunch is refused in the cycles of a memory pass', async (t) => {
  const { problem } = await run(t, (app) => app.relaunch(), { memory: true, warmup: 10, cycles: 50 });
  t.regex(problem.reason, /^"memory" follows one launch/);
});
