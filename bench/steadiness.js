// PLANS, a pattern, chooses among the examples.
import { availableParallelism } from 'node:os';
import { inProject, jobs, occupyCores, repeat, timingsOf } from './measure.js';

const runs = 20;
const plans = [
  'control/plan.yaml',
  'mousepad.yaml',
  'editor.yaml',
  'featherpad.yaml',
  'gnome-calculator.yaml',
  'chromium.yaml',
  'firefox.yaml',
  'swing.yaml',
  'slint.yaml',
  'tk.yaml',
  'control/release.yaml',
  'control/benchmark.yaml',
];

async function passes(plan) {
  try {
    await timingsOf(inProject(`examples/${plan}`));
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  }
}

async function* steadinessWith(busyCores) {
  const release = occupyCores(busyCores);
  for (const plan of plans.filter((name) => new RegExp(process.env.PLANS ?? '').test(name))) {
    const passed = (await repeat(runs, jobs, () => passes(plan))).filter(Boolean).length;
    yield {
      what: `${plan}, ${busyCores} cores busy`,
      figure: `${passed} of ${runs} pass`,
      target: 'all',
      met: passed === runs,
    };
  }
  release();
}

export const steadiness = () => steadinessWith(0);
export const busySteadiness = () => steadinessWith(availableParallelism());
