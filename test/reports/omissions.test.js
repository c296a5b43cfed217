// What a pass leaves open is in every report, once.
import { readFileSync } from 'node:fs';
import test from 'ava';
import { annotationsOf } from '../../dist/reports/annotations.js';
import { comparisonLines } from '../../dist/reports/comparison-text.js';
import { writeComparisonReports, writeRunReports } from '../../dist/reports/files.js';
import { closingLines, scenarioLines } from '../../dist/reports/text.js';
import { allowed, fault, notMeasured } from '../../dist/rig/checks/verdict.js';
import { mergeRuns, runAlone } from '../../dist/rig/results/merge.js';
import { readComparison, readRun } from '../../dist/rig/results/saved.js';
import { saveRun, scenario } from '../support/results.js';
import { inProject, sandbox } from '../support/sandbox.js';

const plain = (_, text) => text;
const open = [
  notMeasured('responsiveness', 'whether the app hangs.'),
  allowed(fault('alerts', 'The trial ends soon.\nIt has a picture.'), { because: 'A test licence.', line: 3 }),
];
const phrases = ['Not measured: whether the app hangs.', 'The trial ends soon.', 'A test licence.'];

function reportsIn(folder, digest, terminal) {
  const read = (name) => readFileSync(`${folder}/${name}`, 'utf8');
  return {
    terminal,
    page: read('report.html'),
    markdown: read('summary.md'),
    // A skipped case has its reason as an attribute too.
    junit: read('junit.xml').replace(/ message="[^"]*"/g, ''),
    annotations: annotationsOf(digest, 'plan.yaml').join('\n'),
  };
}

function assertOnce(t, reports, wanted) {
  for (const [name, text] of Object.entries(reports))
    for (const phrase of wanted) t.is(text.split(phrase).length - 1, 1, `${name}: ${phrase}`);
}

function savedRun(box, name) {
  const search = scenario('search');
  for (const stage of ['timing', 'memory']) search.checks.push(...open.map((check) => ({ ...check, stage })));
  return saveRun(box, name, { scenarios: [search] });
}

test('a run, in which two passes say the same', async (t) => {
  const box = sandbox(t);
  const folder = savedRun(box, 'run');
  const run = await readRun(folder);
  const digest = await writeRunReports(folder, runAlone(run, folder));
  const lines = [...scenarioLines(run.scenarios.scenarios[0], run, folder, plain), ...closingLines(run, folder, plain)];
  const reports = reportsIn(folder, digest, lines.join('\n'));
  assertOnce(t, reports, phrases);
  t.regex(reports.terminal, /1 check not measured.*\n1 finding allowed/);
  t.regex(reports.junit, /<skipped>Not measured: whether/);
  t.regex(reports.annotations, /^::notice .*title=allowed.*\n::notice .*title=not measured/);
});

test('a merged report', async (t) => {
  const box = sandbox(t);
  const folders = [saveRun(box, 'other'), savedRun(box, 'run')];
  const runs = await Promise.all(folders.map(async (folder) => ({ ...(await readRun(folder)), folder })));
  const digest = await writeRunReports(box.root, mergeRuns(runs));
  const { stdout } = await box.command(['report', ...folders, '--out', 'merged']).done;
  assertOnce(t, reportsIn(box.path('merged'), digest, stdout), phrases);
});

test('a comparison, in which both builds say the same, and which leaves a metric undecided', async (t) => {
  const { root } = sandbox(t);
  const stored = await readComparison(inProject('test/released/v1/comparison'));
  const [metric] = stored.metrics;
  const comparison = {
    ...stored,
    status: 'passed',
    metrics: [
      { ...metric, name: 'open', verdict: 'unchanged', decides: true },
      { ...metric, name: 'launch', verdict: 'inconclusive', decides: false },
    ],
    checks: ['before', 'after'].flatMap((build) =>
      open.map((check) => ({ ...check, stage: 'timing', scenario: 'search', build })),
    ),
    leftOut: [{ scenario: 'search', what: 'hangs pass', reason: 'a run records it' }],
  };
  const digest = await writeComparisonReports(root, comparison);
  const { annotations, ...reports } = reportsIn(root, digest, comparisonLines(comparison, root, plain).join('\n'));
  assertOnce(t, { annotations, ...reports }, [...phrases, 'Not decided: ']);
  assertOnce(t, reports, ['a run records it']);
  t.regex(digest.tally, /1 not decided \("launch"\); 1 check not measured; 1 part of the plan left out$/);
  t.regex(reports.page, /Not decided: .*a run records it.*<\/header>/s);
  t.regex(reports.markdown, /Not decided: .*a run records it.*\| scenario \|/s);
  t.regex(reports.junit, /<skipped>Not decided: /);
});

test('a cycle that an earlier release let regress keeps its pass, and is listed', async (t) => {
  const { root } = sandbox(t);
  const stored = await readComparison(inProject('test/released/v1/comparison'));
  const metrics = [{ ...stored.metrics[0], name: 'cycle', verdict: 'regressed', decides: false }];
  const { cases, omissions } = await writeComparisonReports(root, { ...stored, status: 'passed', metrics });
  t.deepEqual(
    cases.filter(({ status }) => status !== 'passed'),
    [],
  );
  t.true(omissions.some(({ reason }) => reason.includes('"cycle" regressed')));
});
