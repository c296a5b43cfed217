// What release 1b92f45 wrote, the plans and scripts of its docs and examples, and its commands with their flags.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import ts from 'typescript';
import { loadPlan } from '../../dist/rig/plan/load.js';
import { describeHost } from '../../dist/rig/results/environment.js';
import { readComparison, readRun } from '../../dist/rig/results/saved.js';
import { inProject, sandbox } from '../support/sandbox.js';
import { holdsAll } from './_stored.js';

const stored = (path) => inProject(`test/released/v1-1b92f45/${path}`);
const json = (path) => JSON.parse(readFileSync(stored(`${path}.json`), 'utf8'));

test('its run and its comparison are read whole', async (t) => {
  const run = await readRun(stored('run'));
  for (const name of ['scenarios', 'metrics', 'environment']) holdsAll(t, run[name], json(`run/${name}`));
  holdsAll(t, await readComparison(stored('comparison')), json('comparison/comparison'));
  t.is(describeHost(await loadPlan(stored('plan.yaml')), 'linux').plan.sha256, run.environment.plan.sha256);
});

test('both are reported with their verdicts, and the run with its trace', async (t) => {
  const box = sandbox(t);
  for (const [folder, code] of Object.entries({ run: 1, comparison: 2 })) {
    cpSync(stored(folder), box.path(folder), { recursive: true });
    t.like(await box.command(['report', folder]).done, { code, stderr: '' });
  }
  t.regex(readFileSync(box.path('comparison/summary.md'), 'utf8'), /open\.frame.*4\.67 ms.*5\.04 ms.*-17\.8%/);
  const page = readFileSync(box.path('run/report.html'), 'utf8');
  t.true(page.includes('Escape did not close'));
  const pictures = json('run/evidence/stuck-1-trace')
    .steps.flatMap(({ before, after }) => [before?.picture, after?.picture])
    .filter(Boolean);
  t.true(pictures.length > 0);
  for (const picture of pictures) t.true(page.includes(readFileSync(stored(`run/${picture}`), 'base64')), picture);
});

// `check` does no more than load a plan, so only one goes through the command.
test('its plans and scripts are valid', async (t) => {
  const plans = readdirSync(stored('plans')).filter((name) => /\.(yaml|ts)$/.test(name));
  t.is(plans.length, 31);
  t.like(await sandbox(t).command(['check', stored('plans/library-1.ts')]).done, { code: 0, stderr: '' });
  for (const name of plans) await t.notThrowsAsync(loadPlan(stored(`plans/${name}`)), name);
});

test('its scripts and its calls of the library still compile', (t) => {
  const files = ['library.ts', 'plans/library-1.ts', 'plans/example-search.ts'].map(stored);
  const options = { strict: true, module: ts.ModuleKind.NodeNext, target: ts.ScriptTarget.ESNext, types: ['node'] };
  const program = ts.createProgram(files, options);
  const problems = files.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)));
  t.deepEqual(
    problems.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' ')),
    [],
  );
});

test('each of its commands still takes its arguments and flags', async (t) => {
  const box = sandbox(t);
  for (const [usage, flags] of Object.entries(json('commands'))) {
    const { stdout } = await box.command([usage.split(' ')[0], '--help']).done;
    t.true(stdout.startsWith(`Usage: apprig ${usage}`), usage);
    for (const flag of flags) t.true(stdout.includes(` ${flag}  `), `${usage}: ${flag}`);
  }
});
