import { inFlow } from '../ui/selector-text.js';
import type { Draft } from './draft.js';
import type { Cycle, Survey } from './survey.js';

export interface Findings extends Pick<Survey, 'main' | 'hasStatusItem'> {
  path: string;
  args: string[];
  schema: string;
  drafts: Partial<Record<Cycle, Draft>>;
}

const settings: Record<Cycle, string[]> = {
  search: ['warmup: 2', 'cycles: 20'],
  about: ['cycles: 3'],
};

const advice: Record<Cycle, string[]> = {
  search: [
    '# To time the shortcut, replace "menu" above with "press: Mod+F" or what the app uses.',
    '# budgets: { open: { p95: 200ms } }',
    '# memory: true # Looks for leaks. It needs a warmup of 10 and 50 cycles or more.',
    '# profilers: [cpu]',
  ],
  about: [
    '# To hold it to the build, add before the last step: - expect: { text: "${app.version}" }',
    '# The version comes from Info.plist, or else from what "identity" names.',
  ],
};

const plain = (key: string, value: unknown): string =>
  typeof value === 'string' && !['path', 'type'].includes(key) ? value : inFlow(value);

const stepLines = (step: object): string[] =>
  Object.entries(step).map(([key, value], index) => `      ${index === 0 ? '-' : ' '} ${key}: ${plain(key, value)}`);

export function writeFirstPlan({ path, args, schema, main, hasStatusItem, drafts }: Findings): string {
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
      ...advice[name].map((line) => `    ${line}`),
    ]),
  ];
  return `${lines.join('\n')}\n`;
}
