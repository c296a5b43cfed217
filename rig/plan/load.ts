import { createReadStream, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InvalidInput, messageOf } from '../base/fault.js';
import { pathForResults } from '../base/source.js';
import type { AppUnderTest, Plan } from '../model/plan.js';
import { buildMarkTest } from '../schema/marks.js';
import { InvalidPlan, type LineOf } from '../schema/problems.js';
import { readValue, textOfValue } from '../schema/program-value.js';
import { parsing } from '../schema/values.js';
import { isMapping, type LocatedYaml, parseYaml } from '../schema/yaml.js';
import { buildAllowances } from './allow-schema.js';
import { typedDefaults } from './defaults.js';
import { buildDismissals } from './dismiss-schema.js';
import { noIdentity } from './identity-schema.js';
import { lintPlan } from './lint.js';
import { requireImages } from './lint-pixels.js';
import { buildScenarios, inWrittenOrder, sizeProblem } from './scenarios.js';
import { planSchema, schemaProblems } from './schema.js';

const largestPlan = 1024 * 1024;

export const isModule = (file: string): boolean => /\.[cm]?[jt]s$/i.test(file);

export async function loadPlan(file: string): Promise<Plan> {
  const bytes = await readStart(file).catch((error: unknown) => {
    throw new InvalidInput(`Cannot read the plan ${file}: ${messageOf(error)}`);
  });
  if (bytes.length > largestPlan) throw new InvalidInput(`${file} is over 1 MiB, the limit for a plan.`);
  const [text, name] = [decode(bytes, file), pathForResults(file)];
  const plan = isModule(file) ? await planOfModule(text, name) : parsePlan(text, name);
  await requireImages(plan);
  return plan;
}

async function planOfModule(source: string, file: string): Promise<Plan> {
  const { importPlan } = await import('./module.js');
  const { definition, lineOf } = await importPlan(file, source);
  return { ...planOf(definition, file, { source, lineOf }), sharesProcess: true };
}

/** An app without a plan, with these arguments and the usual settings. */
export function appAlone(args: readonly string[]): AppUnderTest {
  const app = { ...planSchema.shape.app.parse({ args }), ready: undefined, defaults: undefined };
  return { directory: process.cwd(), app, identity: noIdentity, windows: {}, dismiss: [] };
}

/** Where in a program a plan is written. */
export interface Origin {
  source: string;
  lineOf: LineOf;
  /** What its paths are relative to, if not the file's folder. */
  directory?: string;
}

/** With only a definition, its paths are relative to the working folder, and its lines are those of its JSON. */
export function planOf(definition: object, file = 'plan', origin?: Origin): Plan {
  const text = textOfValue(definition, 2);
  const yaml = readValue(definition, text, file);
  return buildPlan({ ...yaml, lineOf: origin?.lineOf ?? yaml.lineOf }, text, file, origin);
}

async function readStart(file: string): Promise<Buffer> {
  const stats = statSync(file);
  // Setting up a stream takes longer than reading a plan does.
  if (stats.isFile() && stats.size <= largestPlan) return readFileSync(file);
  // One byte past the limit is enough to refuse, however large the file is.
  return (await import('node:stream/consumers')).buffer(createReadStream(file, { end: largestPlan }));
}

function decode(bytes: Buffer, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InvalidInput(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

export function parsePlan(source: string, file: string): Plan {
  const text = source.replace(/\r\n?/g, '\n');
  return buildPlan(parseYaml(text, file), text, file);
}

function buildPlan(yaml: LocatedYaml, text: string, file: string, origin?: Origin): Plan {
  const parsed = planSchema.safeParse(yaml.value, parsing);
  if (!parsed.success) throw new InvalidPlan(file, schemaProblems(parsed.error.issues, yaml));

  const { app, windows, scenarios, manual } = parsed.data;
  const tooLarge = sizeProblem(scenarios, yaml);
  if (tooLarge) throw new InvalidPlan(file, [tooLarge]);
  const directory = origin?.directory ?? dirname(resolve(file));
  const { ready, home, defaults } = app;
  const writtenDefaults = isMapping(defaults) ? typedDefaults(text) : undefined;
  const allow = buildAllowances(parsed.data.allow, [], yaml);
  const plan: Plan = {
    file,
    directory,
    lines: (origin?.source ?? text).split(/\r\n?|\n/),
    app: {
      ...app,
      ready: ready && { ...ready, mark: ready.mark && buildMarkTest(ready.mark, ['app', 'ready', 'mark'], yaml) },
      home: home && resolve(directory, home),
      defaults: typeof defaults === 'string' ? resolve(directory, defaults) : writtenDefaults,
    },
    identity: parsed.data.identity ?? noIdentity,
    manual,
    windows,
    dismiss: buildDismissals(parsed.data.dismiss, yaml),
    scenarios: inWrittenOrder(scenarios, ['scenarios'], yaml).flatMap(([name, written]) =>
      buildScenarios(name, written, allow, yaml),
    ),
  };
  const problems = lintPlan(plan, yaml.lineOf);
  if (problems.length > 0) throw new InvalidPlan(file, problems);
  return plan;
}
