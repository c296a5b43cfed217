// A clock that jumps to the next timer whenever nothing real is under way, so a time-out of seconds takes none.
import sharp from 'sharp';
import { useClock } from '../../dist/rig/base/clock.js';

let time = 1000;
/** The next that is due comes last. */
const timers = [];
let isTicking = false;

function isRealWorkPending() {
  const { queue, process: running } = sharp.counters();
  const work = process.getActiveResourcesInfo().filter((kind) => /^(FS|CloseReq|Timeout|Immediate)/.test(kind));
  return queue + running > 0 || work.length > 0;
}

function tick() {
  // Spinning meanwhile would take a core from that work.
  if (timers.length > 0 && isRealWorkPending()) return void setTimeout(() => setImmediate(tick), 1);
  if (timers.length > 0) {
    time = timers.at(-1).at;
    while (timers.at(-1)?.at === time) timers.pop().callback();
  }
  isTicking = timers.length > 0;
  if (isTicking) setImmediate(tick);
}

useClock({
  now: () => time,
  after(milliseconds, callback) {
    const timer = { at: time + Math.max(milliseconds, 0.01), callback };
    timers.splice(timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
    if (!isTicking) setImmediate(tick);
    isTicking = true;
    return () => timers.includes(timer) && timers.splice(timers.indexOf(timer), 1);
  },
});
