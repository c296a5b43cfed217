import { join } from 'node:path';
import { groups, sort, sum } from 'd3-array';
import stringWidth from 'string-width';
import { callLogLines } from '../rig/base/call-log.js';
import { amount, count, duration, grouped } from '../rig/base/words.js';
import type { Comparison } from '../rig/model/comparison.js';
import { frameSuffixes } from '../rig/model/measures.js';
import type { Quantity, Series, Timing } from '../rig/model/metrics-file.js';
import type { RunResult } from '../rig/model/result.js';
import type { Check, LeftOut, ScenarioResult } from '../rig/model/scenarios-file.js';
import type { Verification } from '../rig/run/verify.js';
import { processHeadings, processRow, withHelpers } from './processes.js';

export type Paint = (style: 'green' | 'red' | 'yellow' | 'dim' | 'bold', text: string) => string;

export const escapeCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** An app's titles and a plan's names must not move the cursor, start a line of their own or command a CI runner. */
export const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]|:(?=:)(?<=^\s*:)|#(?=#\[)/gu, escapeCode);

export const whereabouts = ({ place, launch, name, stage }: Check): string[] => [
  ...(launch ? [`launch ${launch}`] : []),
  ...(place?.step
    ? [place.cycle ? `cycle ${place.cycle}` : 'setup', `step ${place.step}`]
    : launch && name === 'launch'
      ? []
      : [name === 'recording' ? `${stage} recording` : name]),
];

export function scenarioTally(scenarios: readonly ScenarioResult[]): string {
  const each = (['failed', 'blocked', 'interrupted', 'running', 'passed'] as const)
    .map((wanted) => `${scenarios.filter(({ status }) => status === wanted).length} ${wanted}`)
    .filter((text) => !text.startsWith('0'));
  return [count(scenarios.length, 'scenario'), each.join(', ')].filter(Boolean).join(': ');
}

const marks = {
  passed: ['green', '✓'],
  failed: ['red', '✗'],
  warning: ['yellow', '~'],
  allowed: ['yellow', '✓'],
  'not measured': ['dim', '-'],
  blocked: ['yellow', '!'],
  inconclusive: ['yellow', '?'],
  interrupted: ['yellow', '-'],
  running: ['dim', '…'],
} as const;

export type Tone = keyof typeof marks;

export const toneOf = ({ status, warning, allowed, notMeasured }: Check): Tone =>
  allowed ? 'allowed' : notMeasured ? 'not measured' : warning ? 'warning' : status;

/** Each pass of a scenario may find the same thing unmeasured, or have the same finding allowed. The first stands for all. */
export function toldOnce(checks: readonly Check[]): Check[] {
  const identityOf = ({ name, reason, notMeasured, allowed }: Check, index: number): string | number =>
    notMeasured || allowed ? JSON.stringify([name, allowed ?? reason]) : index;
  return groups(checks, identityOf).flatMap(([, alike]) => alike.slice(0, 1));
}

export const markOf = (status: Tone, paint: Paint): string => paint(marks[status][0], marks[status][1]);

export const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

const reasonLines = (check: Check, paint: Paint): string[] =>
  check.reason.split('\n').map((line, index) => `${index > 0 ? ' ' : markOf(toneOf(check), paint)} ${printable(line)}`);

export function problemLines(title: string, check: Check, plan: string, folder: string, paint: Paint): string[] {
  const { place, picture, baseline, diff, log, crashReport, marks } = check;
  const source = place ? ` (${place.file ?? plan}:${place.line})` : '';
  const details = [
    ...check.reason.split('\n'),
    ...(picture ? [`Picture: ${join(folder, picture)}`] : []),
    ...(baseline ? [`Baseline: ${join(folder, baseline)}`] : []),
    ...(diff ? [`Difference: ${join(folder, diff)}`] : []),
    ...(crashReport ? [`Crash report: ${join(folder, crashReport)}`] : []),
    ...(log ? [`Output: ${join(folder, log)}`] : []),
    ...(marks ? [`Marks: ${join(folder, marks)}`] : []),
  ];
  const heading = printable([title, ...whereabouts(check)].filter(Boolean).join(', ') + source);
  const callLog = callLogLines(check.callLog).map((line) => paint('dim', printable(line)));
  const mark = markOf(toneOf(check), paint);
  return [`${mark} ${paint('bold', heading)}`, ...indented([...details.map(printable), ...callLog])];
}

/** Rows under a heading. The first `words` columns are set left, and the others right. */
export function table(rows: readonly string[][], paint: Paint, words = 1): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? '')), 6),
  );
  const pad = (text: string, column: number): string => {
    const gap = ' '.repeat(Math.max(0, (widths[column] ?? 0) - stringWidth(text)));
    return column < words ? text + gap : gap + text;
  };
  return rows
    .map((row) => row.map(pad).join('  ').trimEnd())
    .map((line, index) => (index === 0 ? paint('dim', line) : line));
}

const cell = (value: number | null): string => (value === null ? '–' : value.toFixed(value < 1000 ? 1 : 0));

/** What a person sees leads: each measure's frame comes just before it, and its other figures just after. */
export function framesFirst<T extends Pick<Series, 'scenario' | 'name'>>(all: readonly T[]): T[] {
  return sort(all, (one) => {
    const suffix = frameSuffixes.find((ending) => one.name.endsWith(`.${ending}`));
    const base = all.findIndex(({ scenario, name }) => scenario === one.scenario && `${name}.${suffix}` === one.name);
    return !suffix || base < 0 ? all.indexOf(one) : base + (suffix === 'frame' ? -0.5 : 0.5);
  });
}

export const budgetsOf = ({ budgets = {}, unit }: Pick<Timing | Quantity, 'budgets' | 'unit'>): string =>
  Object.entries(budgets)
    .map(([statistic, limit]) => `${statistic} ${amount(limit, statistic === 'minRate' ? '/s' : unit)}`)
    .join(', ');

export const labelOf = ({ name, disturbed }: Pick<Series, 'name' | 'disturbed'>): string =>
  disturbed ? `${name} (disturbed)` : name;

export const timingRows = (timings: readonly Timing[]): string[][] => [
  ['ms', 'samples', 'cold', 'p50', 'p95', 'p99', 'max'],
  ...framesFirst(timings).map(({ name, disturbed, samples, cold, p50, p95, p99, max }) => [
    printable(labelOf({ name, disturbed })),
    String(samples.length),
    ...[cold, p50, p95, p99, max].map(cell),
  ]),
];

export const quantityRows = (quantities: readonly Quantity[]): string[][] => [
  ['', 'samples', 'min', 'p50', 'p95', 'max', 'rate'],
  ...quantities.map(({ name, disturbed, unit, samples, min, p50, p95, max, perSecond }) => [
    printable(labelOf({ name, disturbed })),
    String(samples.length),
    ...[min, p50, p95, max].map((value) => (value === null ? '–' : amount(value, unit))),
    perSecond === null ? '–' : amount(perSecond, '/s'),
  ]),
];

export function scenarioLines(scenario: ScenarioResult, result: RunResult, folder: string, paint: Paint): string[] {
  const { name, status, checks, passes } = scenario;
  const cycles = passes
    .slice(0, 1)
    .flatMap(({ launches, cycles: { completed, requested } }) => [
      ...(launches ? [`${grouped(launches.completed)} of ${count(launches.requested, 'launch', 'launches')}`] : []),
      ...(requested > 0 ? [`${grouped(completed)} of ${count(requested, 'cycle')}`] : []),
    ]);
  const time = duration(sum(passes, (pass) => pass.durationMs));
  const isShown = (series: Series): boolean =>
    series.scenario === name && series.warmup.length + series.samples.length > 0;
  const tables = [
    timingRows(result.metrics.timings.filter(isShown)),
    quantityRows(result.metrics.quantities.filter(isShown)),
    [
      processHeadings,
      ...withHelpers(result.metrics.processes)
        .filter((one) => one.scenario === name)
        .map((one) => processRow(one).map(printable)),
    ],
  ];
  const met = toldOnce(checks).filter((check) => check.status === 'passed' && check.name !== 'steps');
  return [
    `${markOf(status, paint)} ${paint('bold', printable(name))}  ${paint('dim', [...cycles, time].join(', '))}`,
    ...indented([
      ...tables.filter((rows) => rows.length > 1).flatMap((rows) => table(rows, paint)),
      ...met.flatMap((check) => [
        ...reasonLines(check, paint),
        ...((check.warning ?? check.allowed) && check.picture
          ? [`  Picture: ${printable(join(folder, check.picture))}`]
          : []),
      ]),
      ...checks
        .filter((check) => check.status !== 'passed')
        .flatMap((check) => problemLines(name, check, result.scenarios.plan, folder, paint)),
    ]),
    '',
  ];
}

export function closingLines(result: RunResult, folder: string, paint: Paint): string[] {
  const { checks, scenarios, manual } = result.scenarios;
  const tones = [...checks, ...scenarios.flatMap((scenario) => toldOnce(scenario.checks))].map(toneOf);
  const tally = (tone: Tone, noun: string, rest: string): string[] => {
    const { length } = tones.filter((one) => one === tone);
    return length > 0 ? [paint(marks[tone][0], `${count(length, noun)}${rest}`)] : [];
  };
  return [
    ...checks.filter((check) => check.status === 'passed').flatMap((check) => reasonLines(check, paint)),
    ...checks
      .filter((check) => check.status !== 'passed')
      .flatMap((check) => [...problemLines('', check, result.scenarios.plan, folder, paint), '']),
    ...manual.map(
      ({ scenario, what }) =>
        `${paint('yellow', 'Not verified:')} ${printable(scenario ? `${scenario}: ${what}` : what)}`,
    ),
    ...tally('not measured', 'check', ' not measured, marked - above.'),
    ...tally('allowed', 'finding', ' allowed by the plan.'),
    ...tally('warning', 'warning', ', marked ~ above.'),
    ...endLines(result.scenarios, paint),
  ];
}

const isWhole = ({ what }: LeftOut): boolean => what === 'scenario' || what === 'capability';

const describePart = ({ scenario, what, reason }: LeftOut): string =>
  what === 'verdict'
    ? `The scenario "${scenario}" needs no verdict: ${reason}.`
    : `Left out: ${scenario}, ${what} (${reason})`;

/** Whole scenarios that were left out for the same reason share a line. */
function leftOutLines(leftOut: readonly LeftOut[], paint: Paint): string[] {
  const shared = groups(leftOut.filter(isWhole), ({ reason }) => reason).map(
    ([reason, whole]) => `Left out: ${whole.map(({ scenario }) => scenario).join(', ')} (${reason})`,
  );
  const parts = leftOut.filter((part) => !isWhole(part)).map(describePart);
  return [...shared, ...parts].map((line) => paint('dim', printable(line)));
}

/** What comes right before the verdict, which waits until the reports are written. */
export const endLines = ({ leftOut, cleanup }: Pick<Comparison, 'leftOut' | 'cleanup'>, paint: Paint): string[] => [
  ...cleanup.errors.map(
    (error) => `${markOf(cleanup.status === 'blocked' ? 'blocked' : 'failed', paint)} Cleanup: ${printable(error)}`,
  ),
  ...leftOutLines(leftOut, paint),
];

export const verdictLine = (status: Tone, tally: string, paint: Paint): string =>
  `${paint(marks[status][0], paint('bold', status.toUpperCase()))}  ${tally}`;

export const verificationLines = ({ status, identity, checks, leftOut }: Verification, paint: Paint): string[] => [
  ...Object.entries(identity).map(([field, value]) => `${paint('dim', field.padEnd(14))}${printable(value)}`),
  ...checks.flatMap((check) => reasonLines(check, paint)),
  ...leftOutLines(leftOut, paint),
  verdictLine(status, `${count(checks.length, 'check')} of the build's identity`, paint),
];
