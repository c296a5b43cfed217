import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const pass = (t, app, steps) => passOn(sandbox(t), app.screen, { windows: searchWindows, cycles: 1, steps });
const later = (app, milliseconds, work) => void sleep(milliseconds).then(() => app.screen.react(work));

/** The fake's pointer is at the top left of the main window. */
function highlighting(onClick) {
  const app = searchApp();
  const button = { x: 0, y: 0, width: 20, height: 10, colour: 0xffcccccc };
  const paint = (colour) => Object.assign(button, { colour });
  app.screen.canvas = [button];
  app.screen.on.hover = () => paint(0xffaaaaaa);
  app.screen.on.click = () => {
    paint(0xff666666);
    later(app, 150, () => paint(0xffaaaaaa));
    onClick?.(app);
  };
  return app;
}
const click = { click: { name: 'Add' }, redraws: 'main', measure: 'm', timeout: '2s' };

test('a highlight under the pointer is no redraw', async (t) => {
  t.like((await pass(t, highlighting(), [click])).problem, { code: 'no-effect' });
});

test('a redraw that follows a highlight has its own time', async (t) => {
  const lamp = { x: 4, y: 68, width: 10, height: 10, colour: 0xff00ff00 };
  const app = highlighting((clicked) => later(clicked, 300, () => clicked.screen.canvas.push(lamp)));
  const { samples } = await pass(t, app, [click]);
  t.true(Math.abs(samples.m[0] - 309) < 10, `${samples.m}`);
});

test('each step learns the motion of its own place', async (t) => {
  const app = searchApp();
  const ticker = { x: 44, y: 68, width: 10, height: 10, colour: 0xff000000 };
  const lamp = { ...ticker, x: 4 };
  app.screen.canvas = [ticker, lamp];
  let isOver = false;
  const tick = () => {
    ticker.colour ^= 0xff00;
    if (!isOver) later(app, 900, tick);
  };
  app.onOpen = tick;
  app.screen.on.K = () => Object.assign(lamp, { colour: lamp.colour ^ 0xff });
  // The ticker is too slow to be noticed in a place that is already known to be still.
  const lamps = [
    { press: 'K', redraws: 'main' },
    { press: 'K', redraws: 'main' },
  ];
  const steps = [{ press: 'F', shows: { role: 'textfield' } }, ...lamps, { press: 'K', redraws: 'side' }];
  const { problem } = await pass(t, app, steps);
  isOver = true;
  t.like(problem, { code: 'no-effect', place: { step: '4' } });
});
