import { duration } from '../base/words.js';
import { inFlow } from '../ui/selector-text.js';
import type { Draft } from './draft.js';
import type { Cycle } from './routes.js';
import type { Survey } from './survey.js';

export interface Findings extends Survey {
  path: string;
  args: string[];
  schema: string;
  drafts: Partial<Record<Cycle, Draft>>;
  /** What a run has measured of the frame that each scenario has a budget for. */
  drawnIn: Partial<Record<Cycle | 'launch', number>>;
}

const settings: Record<Cycle, string[]> = {
  search: ['warmup: 2', 'cycles: 20'],
  about: ['cycles: 3'],
};

const advice: Record<Cycle, string[]> = {
  search: ['# memory: true # Looks for leaks. It needs a warmup of 10 and 50 cycles or more.', '# profilers: [cpu]'],
  about: [
    '# To hold it to the build, add before the last step: - expect: { text: "${app.version}" }',
    '# The version comes from a Mac app\'s Info.plist, or else from what "identity" names.',
  ],
};

/** `least` is in milliseconds. */
const budgets = {
  launch: { measure: 'launch.frame', statistic: 'p50', least: 2000 },
  search: { measure: 'open.frame', statistic: 'p95', least: 200 },
  about: { measure: 'open.frame', statistic: 'p50', least: 1000 },
};

/** Loose enough to pass on a host that is slower than this one. */
function budgetLine(scenario: keyof typeof budgets, { drawnIn: { [scenario]: drawnIn } }: Findings): string {
  const { measure, statistic, least } = budgets[scenario];
  const limit = Math.max(least, 100 * Math.ceil((4 * (drawnIn ?? 0)) / 100));
  const line = `budgets: { ${measure}: { ${statistic}: ${limit}ms } }`;
  return drawnIn === undefined
    ? `    # ${line}`
    : `    ${line} # Until it is drawn. That took ${duration(drawnIn)} here.`;
}

/** A step as an item of a list, a key to a line. */
export const stepInYaml = (step: object): string[] =>
  Object.entries(step)
    .filter(([, value]) => value !== undefined)
    .map(([key, value], index) => {
      const isWord = typeof value === 'string' && /^(?!(null|true|false)$)[a-z][\w+]*$/i.test(value);
      return `${index === 0 ? '-' : ' '} ${key}: ${isWord && key !== 'type' ? value : inFlow(value)}`;
    });

export function writeFirstPlan(findings: Findings): string {
  const { path, args, schema, main, hasStatusItem, drafts, prompts } = findings;
  const promptName = (index: number): string => `prompt${index > 0 ? index + 1 : ''}`;
  const cycles = Object.entries(drafts) as [Cycle, Draft][];
  const windows = [
    ['main', main] as const,
    ...prompts.map(({ window }, index) => [promptName(index), window] as const),
    ...cycles.map(([name, { window }]) => [name, window] as const),
  ].filter(([, selector]) => selector);
  const lines = [
    `# yaml-language-server: $schema=${schema}`,
    '# "apprig run" runs this plan, and "apprig inspect" shows the selectors that it can use.',
    'app:',
    `  path: ${inFlow(path)} # Relative to this file, or a name on PATH.`,
    ...(args.length > 0 ? [`  args: ${inFlow(args)}`] : []),
    `  ready: ${main || !hasStatusItem ? '{ window: main }' : '{ statusItem: true }'} # This ends the timing of the launch.`,
    ...(windows.length > 0
      ? ['', 'windows:', ...windows.map(([name, selector]) => `  ${name}: ${inFlow(selector)}`)]
      : []),
    ...(prompts.length > 0
      ? ['', '# These came up in a fresh home. If one reports a fault, take it out of this list.', 'dismiss:']
      : []),
    ...prompts.map(({ closer }, index) => `  - ${inFlow({ window: promptName(index), ...closer })}`),
    '',
    '# Each scenario gets a launch of its own, in a fresh home. Every input names the effect that it must have.',
    'scenarios:',
    '  launch:',
    '    launches: 5 # A p95 needs 20.',
    ...(main ? [budgetLine('launch', findings)] : []),
    ...cycles.flatMap(([name, { steps }]) => [
      '',
      `  ${name}:`,
      ...[...settings[name], 'steps:'].map((line) => `    ${line}`),
      ...steps.flatMap(stepInYaml).map((line) => `      ${line}`),
      budgetLine(name, findings),
      ...advice[name].map((line) => `    ${line}`),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}
