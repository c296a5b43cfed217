import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planFor, searchField } from '../test/support/control.js';
import { inScratch, interleave, median, resultOf } from './measure.js';

const [rounds, count] = [3, 100];

/** In both, a click changes a label, a key shows something, and Escape hides that. */
const onWidgets = {
  steps: [
    '{ click: { role: button, name: Add note }, changes: { text: /^Notes/ } }',
    `{ press: Mod+F, shows: ${searchField} }`,
    `{ press: Escape, hides: ${searchField} }`,
  ],
};
const onCanvas = {
  args: ['--canvas'],
  steps: [
    '{ click: { ocr: Start game }, changes: { ocr: /^Score/ } }',
    '{ type: note, shows: { ocr: note } }',
    '{ press: Escape, hides: { ocr: note } }',
  ],
};

export const paceOf = (settings) =>
  inScratch(async (folder) => {
    const plan = join(folder, 'plan.yaml');
    writeFileSync(plan, planFor({ ...settings, count, scenario: ['warmup: 10'] }));
    const { status, stderr, scenarios, metrics } = await resultOf(plan);
    if (status !== 'passed') throw new Error(stderr);
    const { p50 } = metrics.timings.find(({ name }) => name === 'cycle');
    return { 'by the wall clock': scenarios[0].passes[0].measuredMs / count, 'as "cycle" counts it': p50 };
  });

export async function* canvasPace() {
  const runs = await interleave(rounds, { widgets: () => paceOf(onWidgets), canvas: () => paceOf(onCanvas) });
  for (const clock of Object.keys(runs.widgets[0])) {
    const [widgets, canvas] = [runs.widgets, runs.canvas].map((some) => median(some.map((pace) => pace[clock])));
    yield {
      what: `a repeated cycle on a canvas, ${clock}`,
      figure: `${canvas.toFixed(1)} ms, ${(canvas / widgets).toFixed(2)} times the ${widgets.toFixed(1)} ms on widgets`,
      target: 'at most 3 times',
      met: canvas <= 3 * widgets,
    };
  }
}
