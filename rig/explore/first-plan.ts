import { duration } from '../base/words.js';
import { inFlow } from '../ui/selector-text.js';
import type { Draft } from './draft.js';
import type { Cycle, Survey } from './survey.js';

export interface Findings extends Pick<Survey, 'main' | 'hasStatusItem'> {
  path: string;
  args: string[];
  schema: string;
  drafts: Partial<Record<Cycle, Draft>>;
  /** The p95 of the search's `open.frame`, once a run has measured it. */
  searchDrawnIn?: number | null;
}

const settings: Record<Cycle, string[]> = {
  search: ['warmup: 2', 'cycles: 20'],
  about: ['cycles: 3'],
};

const advice: Record<Cycle, string[]> = {
  search: [
    '# To time the shortcut, replace "menu" above with "press: Mod+F" or what the app uses.',
    '# memory: true # Looks for leaks. It needs a warmup of 10 and 50 cycles or more.',
    '# profilers: [cpu]',
  ],
  about: [
    '# To hold it to the build, add before the last step: - expect: { text: "${app.version}" }',
    '# The version comes from Info.plist, or else from what "identity" names.',
  ],
};

/** Loose enough to pass on a host that is slower than this one. */
function budgetLine(drawnIn: Findings['searchDrawnIn']): string {
  if (typeof drawnIn !== 'number') return '# budgets: { open.frame: { p95: 200ms } }';
  const limit = Math.max(200, 100 * Math.ceil((4 * drawnIn) / 100));
  return `budgets: { open.frame: { p95: ${limit}ms } } # Until it is drawn. That took ${duration(drawnIn)} here.`;
}

const plain = (key: string, value: unknown): string =>
  typeof value === 'string' && !['path', 'type'].includes(key) ? value : inFlow(value);

const stepLines = (step: object): string[] =>
  Object.entries(step).map(([key, value], index) => `      ${index === 0 ? '-' : ' '} ${key}: ${plain(key, value)}`);

export function writeFirstPlan(findings: Findings): string {
  const { path, args, schema, main, hasStatusItem, drafts, searchDrawnIn } = findings;
  const cycles = Object.entries(drafts) as [Cycle, Draft][];
  const windows = [['main', main] as const, ...cycles.map(([name, { window }]) => [name, window] as const)].filter(
    ([, selector]) => selector,
  );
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
    '',
    '# Each scenario gets a launch of its own, in a fresh home. Every input names the effect that it must have.',
    'scenarios:',
    '  launch:',
    '    steps:',
    main ? '      - expect: { window: main }' : '      - idle: 500ms',
    ...cycles.flatMap(([name, { steps }]) => [
      '',
      `  ${name}:`,
      ...[...settings[name], 'steps:'].map((line) => `    ${line}`),
      ...steps.flatMap(stepLines),
      ...(name === 'search' ? [`    ${budgetLine(searchDrawnIn)}`] : []),
      ...advice[name].map((line) => `    ${line}`),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}
