import type { ComparisonReporter } from '../rig/model/comparison.js';
import type { Reporter } from '../rig/model/result.js';
import type { ResultFolder } from '../rig/results/folder.js';
import { writeResultFile } from '../rig/results/write.js';

export const toJson = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** Saves the result as it grows. `scenarios.json` goes last, so its status never runs ahead of the other files. */
export const jsonReporter =
  (folder: ResultFolder): Reporter =>
  (event, current) => {
    if (event.type === 'cycle-finished' || event.type === 'pass-finished') return;
    const result = current();
    for (const name of ['environment', 'metrics', 'scenarios'] as const) {
      writeResultFile(folder.absolute(`${name}.json`), toJson(result[name]));
    }
  };

export const comparisonJsonReporter =
  (folder: ResultFolder): ComparisonReporter =>
  (event, current) => {
    if (event.type !== 'launch-started') writeResultFile(folder.absolute('comparison.json'), toJson(current()));
  };
