import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type * as z from 'zod';
import { errorCode, InvalidInput, messageOf } from '../base/fault.js';
import { type Comparison, comparisonFile } from '../model/comparison.js';
import { environmentFile } from '../model/environment-file.js';
import { metricsFile } from '../model/metrics-file.js';
import type { RunResult } from '../model/result.js';
import { scenariosFile } from '../model/scenarios-file.js';
import { schemaVersion } from '../model/stored-values.js';
import { contradictionsInComparison, contradictionsInMetrics, contradictionsInScenarios } from './contradictions.js';
import { migrate, type ResultFileName } from './migrate.js';
import { mismatchesIn } from './same-run.js';

/** A shell completes the path of a file as readily as that of its folder. */
export const resultFolderOf = (path: string): string =>
  /^((scenarios|metrics|environment|comparison)\.json|report\.html)$/.test(basename(path)) ? dirname(path) : path;

/** Reads one of the rig's files back whole, with any keys that a later version has added. */
async function readSaved<T>(
  folder: string,
  name: ResultFileName,
  schema: z.ZodType<T>,
  contradictionsIn: (saved: T) => Iterable<string> = () => [],
): Promise<T> {
  const file = join(folder, name);
  const saved = await readFile(file)
    .then((bytes): { schemaVersion?: unknown } | null => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((error: unknown) => {
      const isAbsent = errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR';
      throw new InvalidInput(
        isAbsent
          ? `${folder} is not the folder of a run: it has no ${name}.`
          : `Cannot read ${file}: ${messageOf(error)}`,
      );
    });
  const version = saved?.schemaVersion;
  if (typeof version === 'number' && version > schemaVersion.value)
    throw new InvalidInput(
      `${file} has schemaVersion ${version}, which is newer than this apprig reads. Update apprig.`,
    );
  migrate(name, saved);
  const [issue] = schema.safeParse(saved).error?.issues ?? [];
  if (issue) throw new InvalidInput(`${file} is damaged at ${issue.path.join('.') || 'its top'}: ${issue.message}.`);
  const [contradiction] = contradictionsIn(saved as T);
  if (contradiction) throw new InvalidInput(`${file} cannot be trusted: ${contradiction}.`);
  return saved as T;
}

/** Every status in what it returns is the one that follows from the checks. */
export async function readRun(folder: string): Promise<RunResult> {
  const result = {
    scenarios: await readSaved(folder, 'scenarios.json', scenariosFile, contradictionsInScenarios),
    metrics: await readSaved(folder, 'metrics.json', metricsFile, contradictionsInMetrics),
    environment: await readSaved(folder, 'environment.json', environmentFile),
  };
  for (const [name, why] of mismatchesIn(result))
    throw new InvalidInput(
      `${join(folder, name)} does not belong with scenarios.json: ${why}. Keep the files of a run together, and unchanged.`,
    );
  return result;
}

/** Undefined for the folder of anything else. */
export const readComparison = async (folder: string): Promise<Comparison | undefined> =>
  existsSync(join(folder, 'comparison.json'))
    ? readSaved(folder, 'comparison.json', comparisonFile, contradictionsInComparison)
    : undefined;
