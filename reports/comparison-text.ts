import { groups } from 'd3-array';
import type { SideBySide } from '../rig/compare/side-by-side.js';
import type { ComparedMetric, Comparison } from '../rig/model/comparison.js';
import {
  buildAndScenarioOf,
  changeOf,
  explain,
  explainFloors,
  figureOf,
  gainsIn,
  intervalOf,
  isUndecided,
  legendOf,
} from './comparison-words.js';
import { checksOf, digestOfComparison } from './digest.js';
import { isUnanswered, omissionLines } from './omissions.js';
import { endLines, framesFirst, indented, markOf, type Paint, printable, problemLines, table } from './text.js';

export const scenariosOf = (rows: readonly { scenario: string }[]): string[] => [
  ...new Set(rows.map(({ scenario }) => scenario)),
];

/** Those that have a figure, each frame time before the app's own word for it. */
export const measuredOf = (metrics: readonly ComparedMetric[]): ComparedMetric[] =>
  framesFirst(metrics.filter(({ pairs }) => pairs > 0));

export const comparisonHeadings = ['', 'verdict', 'before', 'after', 'est. change', 'interval', 'pairs'];

export const rowOf = (metric: ComparedMetric): string[] => [
  printable(metric.name),
  isUndecided(metric) ? `(${metric.verdict})` : metric.verdict,
  figureOf(metric.before, metric.unit),
  figureOf(metric.after, metric.unit),
  changeOf(metric),
  intervalOf(metric),
  String(metric.pairs),
];

export function comparisonLines(comparison: Comparison, folder: string, paint: Paint): string[] {
  const { metrics, checks, plan, memory, cpu } = comparison;
  const measured = measuredOf(metrics);
  const sections = scenariosOf([...measured, ...cpu]).flatMap((scenario) => {
    const own = measured.filter((metric) => metric.scenario === scenario);
    const broke = checks.some((check) => check.scenario === scenario && check.status !== 'passed');
    const notes = own
      .filter(({ decides, verdict }) => decides && (verdict === 'regressed' || (verdict === 'inconclusive' && !broke)))
      .map(
        (metric) =>
          `${markOf(metric.verdict === 'regressed' ? 'failed' : 'inconclusive', paint)} ${printable(explain(metric, comparison.outOfTime))}`,
      );
    const small = explainFloors(own, comparison).map((line) => paint('dim', printable(line)));
    const rows = [comparisonHeadings, ...own.map(rowOf)];
    const gains = gainsIn(scenario, memory, cpu).map(printable);
    return [
      paint('bold', printable(scenario)),
      ...indented([...table(rows, paint, 2), ...notes, ...small, ...gains]),
      '',
    ];
  });
  const told = checksOf(comparison).filter(({ notMeasured }) => !notMeasured);
  const unanswered = omissionLines(digestOfComparison(comparison, folder).omissions.filter(isUnanswered));
  return [
    ...sections,
    ...told.flatMap((check) => [...problemLines(buildAndScenarioOf(check), check, plan, folder, paint), '']),
    ...legendOf(measured).map((line) => paint('dim', line)),
    ...unanswered.map(({ suites, text, first }) => {
      const mark = markOf(first.kind === 'undecided' ? 'inconclusive' : 'not measured', paint);
      return `${mark} ${printable(`${suites}: ${text}`)}`;
    }),
    ...endLines(comparison, paint),
  ];
}

export function sideBySideLines({ runs, metrics, unmatched, unlike, memory }: SideBySide, paint: Paint): string[] {
  const sections = groups(framesFirst(metrics), ({ scenario }) => scenario).flatMap(([scenario, own]) => {
    const rows = own.map((row) => [
      printable(row.name),
      figureOf(row.before, row.unit),
      figureOf(row.after, row.unit),
      changeOf(row),
    ]);
    const lines = [
      ...table([['', 'before', 'after', 'change'], ...rows], paint),
      ...gainsIn(scenario, memory).map(printable),
    ];
    return [paint('bold', printable(scenario)), ...indented(lines), ''];
  });
  const warn = (text: string): string => `${markOf('warning', paint)} ${printable(text)}`;
  return [
    ...sections,
    ...unmatched.map(({ scenario, name, only }) =>
      warn(`${scenario}: only the ${only} run has the frames for "${name}".`),
    ),
    ...unlike.map(({ scenario, name, boundaries: { before, after } }) =>
      warn(`${scenario}: "${name}" is left out. It was ${before} before, and ${after} after.`),
    ),
    ...Object.entries(runs).map(([build, { folder, status }]) => `${build}: ${printable(folder)} (${status})`),
    'One launch a side cannot tell a change from noise. For a verdict: apprig compare PLAN --before APP --after APP',
  ];
}
