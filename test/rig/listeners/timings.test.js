import test from 'ava';
import { now, sleep } from '../../../dist/rig/base/clock.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const [open, close] = [
  { press: 'F', shows: field },
  { press: 'Escape', hides: field },
];
const pass = (t, app, steps, { cycles = 1, warmup = 0, ...options } = {}) =>
  passOn(sandbox(t), app.screen, { windows: searchWindows, cycles, warmup, steps }, options);

const near = (t, actual, expected) => t.true(Math.abs(actual - expected) < 3, `${actual} is not about ${expected}`);

test('a measure ends at the effect, its frame when that is drawn, and the cycle has neither rests nor frames', async (t) => {
  const app = searchApp();
  const { F } = app.screen.on;
  app.screen.on.F = () => sleep(40).then(F);
  app.screen.drawTime = 100;
  const { samples } = await pass(t, app, [{ ...open, measure: 'open' }, close], { cycles: 4 });
  near(t, samples.open.at(-1), 42);
  near(t, samples['open.frame'].at(-1), 141);
  near(t, samples.cycle.at(-1), 46);
});

test('a prompt that is dismissed is not in the cycle', async (t) => {
  const app = searchApp();
  const tip = app.screen.window('tip', { open: false });
  app.screen.on.Escape = () => ([tip.open, app.field.shown] = [true, false]);
  app.screen.on.Return = () => sleep(2000).then(() => (tip.open = false));
  const written = {
    windows: { tip: { title: 'tip' } },
    dismiss: { window: 'tip', press: 'Return' },
    cycles: 3,
    steps: [{ ...open, measure: 'open', timeout: '1s' }, close, { idle: '1ms' }],
  };
  const { status, samples } = await passOn(sandbox(t), app.screen, written);
  t.is(status, 'passed');
  t.true(samples.cycle.at(-1) < 20, `${samples.cycle}`);
  near(t, samples['open.frame'].at(-1), 9);
});

test('an effect that is never drawn is waited for in full only once, also where a script varies its step', async (t) => {
  const app = searchApp();
  app.field.shown = true;
  app.screen.on['select all'] = () => (app.field.value = '');
  const starts = [];
  const steps = (script, { cycle }) => {
    app.screen.isFrozen = true;
    starts.push(now());
    return script.type(`audit ${cycle}`, { into: field });
  };
  await passOn(sandbox(t), app.screen, { cycles: 4, steps });
  t.true(starts[1] - starts[0] > 5000);
  t.true(starts[3] - starts[1] < 1000);
});

test('a step during which a prompt is dismissed keeps its frame', async (t) => {
  const app = searchApp();
  const tip = app.screen.window('tip', { open: false });
  const { F } = app.screen.on;
  app.screen.on.F = () => {
    tip.open = true;
    sleep(400).then(() => app.screen.react(F));
  };
  app.screen.on.Return = () => (tip.open = false);
  const written = { windows: { tip: { title: 'tip' } }, dismiss: { window: 'tip', press: 'Return' } };
  const { samples } = await passOn(sandbox(t), app.screen, { ...written, steps: [{ ...open, measure: 'open' }] });
  near(t, samples['open.frame'][0], 410);
});
