// Frames, held to the control app's own clock and to planted faults.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { summarise } from '../dist/rig/base/statistics.js';
import { cycles, planFor, searchField } from '../test/support/control.js';
import { inScratch, interleave, median, resultOf } from './measure.js';

export const openings = {
  window: cycles.panel,
  element: [cycles.search[0], `{ press: Escape, hides: ${searchField} }`],
};
const ownClock = 'marks: { drawn: { kind: duration, boundary: key handled to frame drawn } }';
export const ms = (value) => `${value.toFixed(2)} ms`;

const runOf = (settings, ...flags) =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.yaml');
    writeFileSync(plan, planFor(settings));
    const { metrics, stderr } = await resultOf(plan, ...flags);
    const samples = (wanted) => {
      const series = [...metrics.timings, ...metrics.quantities].find(({ name }) => name === wanted);
      if (!series?.complete) throw new Error(`${wanted} is not complete:\n${stderr}`);
      return series.samples;
    };
    return { samples, growth: metrics.growth };
  });

const reporting = (steps, count, scenario = []) =>
  runOf({ args: ['--report-drawing'], steps, count, scenario: ['warmup: 5', ownClock, ...scenario] });

/** The frame times of that many openings, the app's own times for them, and how far apart they are. */
export async function againstOwnClock(steps, count) {
  const { samples } = await reporting(steps, count);
  const frames = samples('open.frame');
  const truth = samples('drawn');
  return { frames, truth, error: summarise(frames.map((sample, index) => Math.abs(sample - truth[index]))) };
}

export const delays = [8, 37, 150];

/** How far each delay, planted in drawing, moves the p50 of the frame time. */
export async function movesByDelays(steps, beside, rounds) {
  const frames = (delay) => async () => {
    const args = [...beside, `--slow-draw=${delay}`];
    return (await runOf({ args, steps, count: 20, scenario: ['warmup: 2'] })).samples('open.frame');
  };
  const runs = await interleave(rounds, Object.fromEntries([0, ...delays].map((delay) => [delay, frames(delay)])));
  return delays.map((delay) => median(runs[delay].flat()) - median(runs[0].flat()));
}

export async function* frameTruth() {
  for (const [kind, steps] of Object.entries(openings)) {
    const { frames, truth, error } = await againstOwnClock(steps, 100);
    yield {
      what: `openings of the ${kind} that the app drew`,
      figure: `${truth.length} of ${frames.length}`,
      target: 'all',
      met: truth.length === frames.length,
    };
    const { p50, p95 } = error;
    yield {
      what: `frame time of the ${kind}, against the app's own clock`,
      figure: `off by ${ms(p50)} at p50 and ${ms(p95)} at p95`,
      target: 'within 1 and 3 ms',
      met: p50 <= 1 && p95 <= 3,
    };
  }
}

export async function* plantedDrawing() {
  for (const [kind, steps] of Object.entries(openings)) {
    for (const beside of [[], ['--spinner']]) {
      const moves = await movesByDelays(steps, beside, 2);
      yield {
        what: `${delays.join(', ')} ms planted in drawing the ${kind}${beside.length > 0 ? ', beside a spinner and a caret' : ''}`,
        figure: `p50 moves ${moves.map((move) => move.toFixed(1)).join(', ')} ms`,
        target: 'each within 3 ms',
        met: moves.every((move, index) => Math.abs(move - delays[index]) <= 3),
      };
    }
  }
  const settings = { args: ['--leak-draw=256'], count: 100, scenario: ['warmup: 10', 'memory: true'] };
  const { perCycle } = (await runOf(settings, '--pass', 'memory')).growth.find(({ name }) => name === 'heapBytes');
  yield {
    what: '256 B lost in the draw handler',
    figure: `measured as ${perCycle.toFixed(0)} B`,
    target: 'within 15%',
    met: Math.abs(perCycle / 256 - 1) <= 0.15,
  };
}

export async function* smoothness() {
  const steps = ['{ scroll: { on: { role: table }, for: 1s }, measure: list }'];
  const scroll = (...args) => runOf({ args: ['--rows=10000', ...args], steps, count: 5, scenario: ['warmup: 1'] });
  const [clean, stalled] = [await scroll(), await scroll('--scroll-stall=50')];
  // A frame that took 50 ms longer comes that much after the time that it was due.
  const long = median(stalled.samples('list.gap').filter((gap) => gap > 35));
  const stall = long - median(clean.samples('list.gap'));
  yield {
    what: '50 ms planted in every tenth frame of a scroll',
    figure: `the late gaps are ${ms(stall)} over the clean ones`,
    target: 'within 5 ms',
    met: Math.abs(stall - 50) <= 5,
  };
  const { p50, max } = summarise(clean.samples('list.hitch'));
  yield {
    what: 'hitches of the clean list',
    figure: `${p50.toFixed(1)} ms/s at p50, and at most ${max.toFixed(1)}`,
    target: 'under 5 ms/s',
    met: max < 5,
  };
}

/** Both wait for the app's own mark and then idle, so that they differ only in the watching. */
export async function* observerEffect() {
  const steps = [
    `{ press: Mod+F, shows: ${searchField}, mark: drawn }`,
    '{ idle: 40ms }',
    `{ press: Escape, hides: ${searchField} }`,
    '{ idle: 40ms }',
  ];
  const ownFigure = (frames) => async () => (await reporting(steps, 30, [`frames: ${frames}`])).samples('drawn');
  const runs = await interleave(4, { watched: ownFigure(true), unwatched: ownFigure(false) });
  const [watched, unwatched] = [runs.watched, runs.unwatched].map((all) => median(all.flat()));
  yield {
    what: "the app's own time to draw, with frames watched and not",
    figure: `${ms(watched)} and ${ms(unwatched)}`,
    target: 'under 0.5 ms apart',
    met: Math.abs(watched - unwatched) < 0.5,
  };
}
