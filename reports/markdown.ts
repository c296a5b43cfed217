import type { Comparison } from '../rig/model/comparison.js';
import { judgedRate } from '../rig/model/growth.js';
import type { RunResult } from '../rig/model/result.js';
import type { Merged } from '../rig/results/merge.js';
import { comparisonHeadings, measuredOf, rowOf, scenariosOf } from './comparison-text.js';
import { explainFloors, figureOf, gainsIn, legendOf } from './comparison-words.js';
import { allowedOf, type Digest, gistOf, problemsOf, titleOf, verdictWord, warningsOf } from './digest.js';
import { jobsOf } from './jobs.js';
import { omissionLines } from './omissions.js';
import { processHeadings, processRow, withHelpers } from './processes.js';
import { budgetsOf, framesFirst, labelOf, printable } from './text.js';

// A pull request's comment holds 65,536 characters.
const mostProblems = 15;
const mostRows = 100;

const entities: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

/** Text that stays text. GitHub also makes links, mentions and emoji of what is escaped, unless a comment splits it. */
const literal = (text: string): string =>
  printable(text.trim())
    .replace(/[<>&]/g, (character) => entities[character] ?? '')
    .replace(/[\\`*_[\]|~#$]|^[-+=]|(?<=^\d+)[.)](?= |$)/g, '\\$&')
    .replace(/@|#(?=\d)|:(?=\/\/|[a-z+\\_-]+:)|(?<=www)\./gi, '$&<!---->');

const limited = (lines: string[], most: number): string[] =>
  lines.length > most ? [...lines.slice(0, most), '', `And ${lines.length - most} more: see report.html.`] : lines;

function table(headings: readonly string[], rows: readonly string[][], words: number): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = line(headings.map((_, column) => (column < words ? '---' : '---:')));
  const body = rows.map((row) => line(row.map(literal)));
  return rows.length === 0 ? [] : [line(headings), rule, ...limited(body, mostRows), ''];
}

const markOf = (status: Digest['status']): string => (status === 'passed' ? '✅' : status === 'failed' ? '❌' : '⚠️');

function summary(digest: Digest, figures: readonly string[]): string {
  const { status, subject, tally, jobs, omissions } = digest;
  const jobRows = jobs.map((job) => [job.label, `${markOf(job.status)} ${verdictWord(job.status)}`, job.tally]);
  const problems = problemsOf(digest).map((one) => {
    const at = one.place ? ` (${literal(one.place.file ?? one.plan)}, line ${one.place.line})` : '';
    const quoted = one.reason
      .slice(0, 2000)
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => `> ${literal(line)}`)
      .join('  \n');
    return `**${verdictWord(one.status)}: ${literal(titleOf(one))}**${at}\n\n${quoted}\n`;
  });
  const remarks = [...allowedOf(digest), ...warningsOf(digest)].map(
    (one) => `- ⚠️ ${literal(`${titleOf(one)}: ${gistOf(one)}`)}`,
  );
  const notes = omissionLines(omissions).map(({ suites, text }) => `- ${literal(`${suites}: ${text.slice(0, 500)}`)}`);
  const lines = [
    `## ${markOf(status)} ${verdictWord(status)}: ${literal(subject)}`,
    '',
    literal(tally),
    '',
    ...table(['Job', 'Status', 'Scenarios'], jobRows, 3),
    ...limited(problems, mostProblems),
    '',
    ...limited([...remarks, ...notes], mostRows),
    '',
    ...figures,
  ];
  return `${lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trimEnd()}\n`;
}

function tablesOf({ metrics, scenarios: { scenarios } }: RunResult): string[] {
  const { timings, quantities, growth, processes } = metrics;
  const measured = framesFirst([...timings, ...quantities])
    .filter(({ samples }) => samples.length > 0)
    .map((series) => [
      series.scenario,
      labelOf(series),
      String(series.samples.length),
      ...[series.p50, series.p95, series.max].map((value) => figureOf(value, series.unit)),
      budgetsOf(series),
    ]);
  const outcomes = scenarios.map(({ name, status }) => {
    // The one that the check "heap growth" speaks of.
    const heap = growth.find((one) => one.scenario === name && one.name === 'heapBytes');
    return [name, verdictWord(status), ...(growth.length > 0 ? [figureOf(heap ? judgedRate(heap) : null, 'B')] : [])];
  });
  const byProcess = withHelpers(processes).map((one) => [one.scenario, ...processRow(one)]);
  return [
    ...table(['Scenario', 'Status', ...(growth.length > 0 ? ['Heap growth a cycle'] : [])], outcomes, 2),
    ...table(['Scenario', 'Measure', 'Samples', 'p50', 'p95', 'Max', 'Budget'], measured, 2),
    ...table(['Scenario', ...processHeadings], byProcess, 2),
  ];
}

export function summaryOfRuns(digest: Digest, { runs }: Merged): string {
  const figures = jobsOf(runs).flatMap(({ label, run }) => [label && `### ${literal(label)}\n`, ...tablesOf(run)]);
  return summary(digest, figures);
}

export function summaryOfComparison(digest: Digest, comparison: Comparison): string {
  const { metrics, memory, cpu } = comparison;
  const gains = scenariosOf([...memory, ...cpu]).flatMap((scenario) =>
    gainsIn(scenario, memory, cpu, Infinity).map((line) => `${scenario}: ${line.slice(0, 1000)}`),
  );
  const measured = measuredOf(metrics);
  const rows = measured.map((metric) => [metric.scenario, ...rowOf(metric)]);
  const notes = [gains, explainFloors(metrics, comparison)].flatMap((lines) => lines.slice(0, mostRows).map(literal));
  return summary(digest, [
    ...table(['scenario', 'metric', ...comparisonHeadings.slice(1)], rows, 3),
    ...[...notes, ...legendOf(measured)].flatMap((line) => [line, '']),
  ]);
}
