import test from 'ava';
import { useClock } from '../../../dist/rig/base/clock.js';
import { untilStill } from '../../../dist/rig/ui/stillness.js';

/** Looks every 10 ms at a value that is a function of the time, and says when the wait ended. */
async function watch(valueAt, wait) {
  let time = 0;
  useClock({ now: () => time });
  const pause = async (left) => {
    time += Math.min(10, left);
  };
  const seen = await untilStill(valueAt(0), { look: () => valueAt(time), pause, ...wait });
  return { ...seen, time };
}

test.serial('the quiet counts from the last change', async (t) => {
  t.like(await watch((time) => Math.min(time, 50), { quiet: 35 }), { isStill: true, last: 50, changes: 5, time: 85 });
});

test.serial('the quiet before a first change may be another', async (t) => {
  const wait = { quiet: 0, quietAtFirst: 100 };
  t.like(await watch(() => 'same', wait), { changes: 0, time: 100 });
  t.like(await watch((time) => time >= 30, wait), { changes: 1, time: 30 });
});

test.serial('a drift too slow to see from one look to the next is not still', async (t) => {
  const wait = { differs: (earlier, later) => later - earlier > 25, quiet: 50, limit: 200 };
  t.like(await watch((time) => time, wait), { isStill: false, time: 200 });
});

test.serial('a wait gives up only after it has seen enough changes', async (t) => {
  const seen = await watch((time) => time, { quiet: 50, limit: 0, leastChanges: 3 });
  t.like(seen, { isStill: false, previous: 20, last: 30 });
});

test.serial('a wait with no time still pauses and looks once more', async (t) => {
  t.like(await watch((time) => time, { quiet: 50, limit: 0 }), { isStill: false, last: 10 });
});

test.serial('what is known to have been still for long enough is not waited for', async (t) => {
  const spanOf = (at) => ({ since: -40, at });
  t.like(await watch((time) => time, { differs: () => false, quiet: 45, spanOf }), { isStill: true, time: 5 });
});
