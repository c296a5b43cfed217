// The README's figures for frames and leaks, in a form that is short and steady enough for CI.
import { againstOwnClock, delays, movesByDelays, ms, openings } from './frames.js';
import { cleanApp, plantedLeak } from './memory.js';

const attempts = 4;
/** Twice what the README gives, in milliseconds. */
const limits = { frame: 2, delay: 3 };

/** A busy moment spoils one attempt, and a fault of the rig's spoils them all. */
async function firstMet(measure) {
  for (let attempt = 1; ; attempt += 1) {
    const result = await measure();
    if (result.met || attempt === attempts) return { ...result, figure: `${result.figure}, in attempt ${attempt}` };
  }
}

async function frameTime(kind) {
  const { frames, truth, error } = await againstOwnClock(openings[kind], 30);
  return {
    what: `frame time of the ${kind}, against the app's own clock`,
    figure: `${truth.length} of ${frames.length} drawn, and off by ${ms(error.p50)} at p50`,
    target: `all, within ${limits.frame} ms`,
    met: truth.length === frames.length && error.p50 <= limits.frame,
  };
}

async function plantedDelays() {
  const moves = await movesByDelays(openings.element, [], 1);
  return {
    what: `${delays.join(', ')} ms planted in drawing`,
    figure: `p50 moves ${moves.map((move) => move.toFixed(1)).join(', ')} ms`,
    target: `each within ${limits.delay} ms`,
    met: moves.every((move, index) => Math.abs(move - delays[index]) <= limits.delay),
  };
}

export async function* frameAccuracy() {
  for (const kind of Object.keys(openings)) yield firstMet(() => frameTime(kind));
  yield firstMet(plantedDelays);
}

/** Bytes do not depend on the host's load, so these run at once and have one attempt. */
export const leakAccuracy = () => Promise.all([cleanApp(1), plantedLeak('the app', 1), plantedLeak('a helper', 1)]);
