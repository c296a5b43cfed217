import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { passOn, searchApp } from '../../support/fake-app.js';
import { lineOf } from '../../support/pixels.js';
import { sandbox } from '../../support/sandbox.js';

const delay = 2500;

/** A window that paints one word, and five more after the delay. Its tree has none of them. */
async function frameTimesWith(t, word) {
  const { screen } = searchApp();
  const window = screen.window('canvas', { open: false });
  const row = (y) =>
    Array.from({ length: 8 }, (_, index) => ({
      x: window.bounds.x + 3 + 4 * index,
      y,
      width: 2,
      height: 7,
      colour: 0,
    }));
  screen.read = () =>
    [lineOf(word, { x: 3, y: 12 })].map((line) => ({ ...line, bounds: { ...line.bounds, width: 32, height: 7 } }));
  const fill = () => {
    if (window.open) screen.canvas = [22, 33, 44, 55, 66].flatMap(row);
  };
  screen.on.K = () => {
    window.open = true;
    screen.canvas = row(12);
    void sleep(delay).then(() => screen.react(fill));
  };
  screen.on.W = () => {
    window.open = false;
    screen.canvas = [];
  };
  const steps = [
    { press: 'K', opens: 'canvas', measure: 'open' },
    { press: 'W', closes: 'canvas' },
  ];
  const { problem, samples } = await passOn(sandbox(t), screen, { windows: { canvas: { title: 'canvas' } }, steps });
  t.is(problem, undefined);
  return samples['open.frame'];
}

test('a painted "Loading" is waited out, and another painted word is content', async (t) => {
  t.true((await frameTimesWith(t, 'Loading...'))[0] >= delay);
  t.true((await frameTimesWith(t, 'Welcome'))[0] < 100);
});
