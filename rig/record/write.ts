import { inspect } from 'node:util';
import { Document, isCollection, isScalar, visit } from 'yaml';
import { stepInYaml } from '../explore/first-plan.js';
import type { Inferred } from './infer.js';
import type { RecordedStep } from './recording.js';
import type { Start } from './start.js';

export const scenarioName = 'recorded';

/** Without what is undefined. */
const plain = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const indented = (lines: readonly string[], depth: number): string[] => lines.map((line) => ' '.repeat(depth) + line);
const unlessEmpty = (mapping: object): object | undefined => (Object.keys(mapping).length > 0 ? mapping : undefined);

function partsOf({ plan, scenario }: Start, { windows, vars }: Inferred): { head: object; settings: object } {
  return plain({
    head: { ...plan, windows: unlessEmpty({ ...plan.windows, ...windows }) },
    settings: { ...scenario, vars: unlessEmpty({ ...scenario.vars, ...vars }) },
  });
}

function stepLines(steps: readonly RecordedStep[], comment: string, write: (step: RecordedStep) => string[]): string[] {
  return steps.flatMap((step) => [
    ...(step.note ? [`${comment} ${step.note}`] : []),
    ...(step.action ? write(plain(step)) : []).map((line) =>
      step.status === 'left out' ? `${comment} ${line}` : line,
    ),
  ]);
}

/** Two levels as blocks, and the rest in flow style. */
function yamlLines(mapping: object): string[] {
  const document = new Document(mapping);
  visit(document, (_, node, path) => {
    if (isCollection(node)) node.flow = path.filter(isCollection).length > 1;
    // On one line, so that it can be indented.
    if (isScalar(node) && String(node.value).includes('\n')) node.type = 'QUOTE_DOUBLE';
  });
  return unlessEmpty(mapping)
    ? document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).split('\n').slice(0, -1)
    : [];
}

export function writePlan(start: Start, inferred: Inferred, schema: string): string {
  const { head, settings } = partsOf(start, inferred);
  const steps = stepLines(inferred.steps, '#', ({ action, value, options }) =>
    stepInYaml({ [action]: value, ...options }),
  );
  const lines = [
    `# yaml-language-server: $schema=${schema}`,
    ...yamlLines(head),
    'scenarios:',
    `  ${scenarioName}:`,
    ...indented([...yamlLines(settings), 'steps:'], 4),
    ...indented(steps, 6),
  ];
  return `${lines.join('\n')}\n`;
}

const unlimited = {
  depth: null,
  breakLength: Infinity,
  compact: Infinity,
  maxArrayLength: null,
  maxStringLength: null,
};
/** Unicode's line and paragraph separators would end a comment. */
const literal = (value: unknown): string =>
  inspect(value, unlimited).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
const properties = (mapping: object): string[] =>
  Object.entries(mapping).map(([key, value]) => `${key}: ${literal(value)},`);

export function writeScript(start: Start, inferred: Inferred): string {
  const { head, settings } = partsOf(start, inferred);
  const steps = stepLines(inferred.steps, '//', ({ action, value, options }) => [
    `await app.${action}(${[value, ...(unlessEmpty(options) ? [options] : [])].map(literal).join(', ')});`,
  ]);
  const lines = [
    "import { definePlan } from 'apprig';",
    '',
    'export default definePlan({',
    ...indented([...properties(head), 'scenarios: {'], 2),
    `    ${scenarioName}: {`,
    ...indented([...properties(settings), 'async steps(app) {', ...indented(steps, 2), '},'], 6),
    '    },',
    '  },',
    '});',
  ];
  return `${lines.join('\n')}\n`;
}
