import { cycles } from '../test/support/control.js';
import { paceOf } from './canvas.js';
import { interleave, median } from './measure.js';

const click = '{ click: { role: button, name: Add note }, changes: { text: /^Notes/ } }';

export async function* repeatedClicks() {
  const wallClock = (steps) => async () => (await paceOf({ steps }))['by the wall clock'];
  const runs = await interleave(3, { clicks: wallClock([click, click]), keys: wallClock(cycles.search) });
  const clicks = median(runs.clicks);
  const keys = median(runs.keys);
  yield {
    what: 'a cycle of two clicks on one button, by the wall clock',
    figure: `${clicks.toFixed(1)} ms, ${(clicks / keys).toFixed(2)} times the ${keys.toFixed(1)} ms of three key steps`,
    target: 'at most 2 times',
    met: clicks <= 2 * keys,
  };
}
