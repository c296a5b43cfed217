import { LRUCache } from 'lru-cache';
import { blocked, messageOf } from '../base/fault.js';
import { sourceLineOf, sourceLinesOf } from '../base/source.js';
import { count } from '../base/words.js';
import { knownSteps, type Plan, type Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { Call, Script, SourceLine } from '../model/script.js';
import type { Step } from '../model/steps.js';
import type { Problem } from '../schema/problems.js';
import { readValue, textOfValue } from '../schema/program-value.js';
import * as values from '../schema/values.js';
import { isMapping, type LocatedYaml } from '../schema/yaml.js';
import { isInput } from '../steps/define.js';
import { queries } from '../steps/queries.js';
import { moduleOf } from '../steps/registry.js';
import { lifeCycleProblems } from './lint-life-cycle.js';
import { markProblems, profilerProblems } from './lint-measures.js';
import { NameLint } from './lint-names.js';
import { measureProblems } from './lint-steps.js';
import { frameMeasuresOfStep, measuresOfStep } from './measures.js';
import { schemaProblems } from './schema.js';
import { buildSteps, defaultTimeout, type WrittenStep, writtenStep } from './step-schema.js';

const mostNoted = 1000;

const querySchemas = new Map(
  queries.map(({ kind, keys }) => [
    kind as string,
    values.fields({ ...keys, in: values.name.optional(), timeout: values.milliseconds.optional() }),
  ]),
);

function refuse(problems: readonly Problem[]): void {
  if (problems.length > 0) throw blocked([...new Set(problems.slice(0, 5).map(({ message }) => message))].join('\n'));
}

/** A call as a plan would write it. */
function writtenAs({ kind, value, options = {} }: Call): object {
  if (!isMapping(options)) throw blocked(`The second argument of "${kind}" is an object, such as { timeout: '10s' }.`);
  if (kind in options) throw blocked(`"${kind}" takes its value as the first argument.`);
  if (value === undefined && !moduleOf({ action: { kind, written: {} } }).takesTrue)
    throw blocked(`"${kind}" got no value.`);
  return { [kind]: value === undefined ? true : value, ...options };
}

function parseStep(kind: string, yaml: LocatedYaml): Step {
  const query = querySchemas.get(kind);
  const parsed = (query ?? writtenStep).safeParse(yaml.value, values.parsing);
  refuse(schemaProblems(parsed.error?.issues ?? [], yaml));
  const written = parsed.data as WrittenStep;
  if (!query)
    return buildSteps([written], [], { ...yaml, isQuoted: (path) => yaml.isQuoted(path.slice(1)) })[0] as Step;
  const { in: scope, timeout = defaultTimeout } = written;
  return { id: '', line: 0, action: { kind, written: { [kind]: written[kind] } }, effects: [], in: scope, timeout };
}

/** A helper that is called from two places makes two steps. */
const idOf = ({ kind, stack }: Call): string =>
  [kind, ...[...sourceLinesOf(stack)].map(({ file, line }) => `${file}:${line}`)].join(' ');

/** Turns a script's calls into steps, and holds each to the rules that a plan's steps are held to. */
export class ScriptSteps {
  /** Parsing and linting a call takes longer than many steps do. */
  private readonly known = new LRUCache<string, Step>({
    max: 1000,
    maxSize: 1e7,
    sizeCalculation: (_, key) => key.length,
  });
  private readonly names: NameLint;

  constructor(
    private readonly plan: Plan,
    private readonly scenario: Scenario,
    readonly part: 'setup' | 'steps',
    private readonly script: Script,
    private readonly platform: PlatformName,
  ) {
    this.names = new NameLint(plan, () => 0);
  }

  sourceOf(stack: string): SourceLine {
    return sourceLineOf(stack) ?? { file: this.plan.file, line: this.script.line };
  }

  stepOf(call: Call, source: SourceLine): Step {
    try {
      const written = writtenAs(call);
      const text = textOfValue(written);
      const key = `${call.stack} ${text}`;
      const step =
        this.known.get(key) ??
        this.checked({ ...parseStep(call.kind, readValue(written, text, call.kind)), ...source, id: idOf(call) });
      this.known.set(key, step);
      return step;
    } catch (error) {
      throw blocked(messageOf(error));
    }
  }

  private checked(step: Step): Step {
    const { scenario, part } = this;
    const alone = { ...scenario, setup: [], steps: [], [part]: [step], warmup: 0, cycles: 1 };
    refuse([
      ...this.names.inSteps(alone, part),
      ...measureProblems(alone, () => 0),
      ...lifeCycleProblems(alone, this.platform),
    ]);
    this.note(step);
    return step;
  }

  private note(step: Step): void {
    const { scenario, script } = this;
    const module = moduleOf(step);
    const isNamed = step.platform !== undefined || (!isInput(module) && module.isVisual);
    const measures = [...measuresOfStep(step), ...frameMeasuresOfStep(step)];
    const sort = JSON.stringify([measures, step.platform, isNamed && [step.file, step.line, module.kind]]);
    if ((measures.length === 0 && !isNamed) || script.noted.has(sort)) return;
    if (script.noted.size >= mostNoted)
      throw blocked(`The script has over ${count(mostNoted, 'measure')}. Give "measure" the same name in each cycle.`);
    script.noted.set(sort, step);
    const all = { ...scenario, ...knownSteps(scenario) };
    refuse([measureProblems, markProblems, profilerProblems].flatMap((lint) => lint(all, () => 0)));
  }
}
