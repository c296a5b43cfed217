import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import { InvalidInput, messageOf } from '../base/fault.js';
import { sourceLineOf } from '../base/source.js';
import type { LineOf } from '../schema/problems.js';
import { isMapping } from '../schema/yaml.js';
import { linesOfExport } from './module-lines.js';

/** Runs a plan's module, and gives its default export. */
export async function importPlan(file: string, source: string): Promise<{ definition: object; lineOf: LineOf }> {
  const lineOf = linesOfExport(source, file);
  const jiti = createJiti(import.meta.url, {
    // A plan imports `definePlan`, also where apprig is installed only globally.
    alias: { apprig: createRequire(import.meta.url).resolve('apprig') },
    fsCache: false,
    moduleCache: false,
  });
  const definition = await jiti.import(resolve(file), { default: true }).catch((error: unknown) => {
    const place = sourceLineOf((error instanceof Error && error.stack) || '');
    const where = place?.file === file ? `${file}:${place.line}` : file;
    throw new InvalidInput(`${where}: The plan could not be loaded: ${messageOf(error).split('\nRequire stack')[0]}`);
  });
  if (!isMapping(definition) || !['app', 'scenarios', 'identity'].some((key) => key in definition))
    throw new InvalidInput(`${file} exports no plan. Write: export default definePlan({ app: …, scenarios: … });`);
  return { definition, lineOf };
}
