// Gives a file that an earlier release stored all that today's format has. No other module knows an old format.
import { isMapping } from '../schema/yaml.js';

type Stored = Record<string, unknown>;

/** A file is migrated before it is validated, so a damaged part is passed over here and refused there. */
const objectsIn = (value: unknown): Stored[] => [value].flat().filter(isMapping);

function addMissing(value: unknown, defaults: Stored): void {
  for (const object of objectsIn(value))
    for (const [key, fallback] of Object.entries(defaults)) if (!(key in object)) object[key] = fallback;
}

/** Files from before runs had ids all get this one, so only what they hold can tell them apart. */
const runId = 'unknown';

const migrations = {
  'scenarios.json'(file: Stored): void {
    addMissing(file, { runId });
    if (file.plan !== 'selftest') return;
    const passes = objectsIn(file.scenarios).flatMap((scenario) => objectsIn(scenario.passes));
    // Only its name, the flag of a planted fault, told such a pass.
    for (const pass of passes) if (String(pass.name).startsWith('--')) pass.mayEndEarly = true;
  },
  'metrics.json'(file: Stored): void {
    addMissing(file, { runId, processes: [] });
    for (const { cpu } of objectsIn(file.profiles)) addMissing(cpu, { processes: [], withoutSymbols: [] });
  },
  'environment.json'(file: Stored): void {
    addMissing(file, { runId });
  },
  'comparison.json'(file: Stored): void {
    addMissing(file.metrics, { confidence: null });
    addMissing(file.cpu, { total: null, launchStacks: { before: [], after: [] } });
    for (const { before, after } of objectsIn(file.builds)) addMissing([before, after], { runId });
  },
};

export type ResultFileName = keyof typeof migrations;

/** Changes the parsed file in place. */
export function migrate(name: ResultFileName, parsed: unknown): void {
  if (isMapping(parsed)) migrations[name](parsed);
}
