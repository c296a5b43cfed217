// Each folder here holds what a release wrote, less private/ and the reports. Add one for a new format; change none.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import { loadPlan } from '../../dist/rig/plan/load.js';
import { Baseline } from '../../dist/rig/results/baseline.js';
import { describeHost } from '../../dist/rig/results/environment.js';
import { readComparison, readRun } from '../../dist/rig/results/saved.js';
import { inProject, sandbox } from '../support/sandbox.js';
import { holdsAll } from './_stored.js';

test("the first release's files are read with the fields that they lack", async (t) => {
  const { scenarios, metrics, environment } = await readRun(inProject('test/released/v1/run'));
  t.deepEqual([scenarios.runId, metrics.runId, environment.runId], ['unknown', 'unknown', 'unknown']);
  t.deepEqual([metrics.processes, metrics.profiles[0].cpu.processes], [[], []]);
  t.is((await readComparison(inProject('test/released/v1/comparison'))).metrics[0].confidence, null);
});

test('results of each way in which a release could end keep their status', async (t) => {
  const box = sandbox(t);
  const codes = { passed: 0, failed: 1 };
  for (const name of readdirSync(inProject('test/released/v1-endings'))) {
    const folder = inProject(`test/released/v1-endings/${name}`);
    const file = name.startsWith('comparison') ? 'comparison.json' : 'scenarios.json';
    const { status } = JSON.parse(readFileSync(`${folder}/${file}`, 'utf8'));
    const { code, stdout } = await box.command(['report', folder, '--out', name, '--json']).done;
    t.deepEqual([code, JSON.parse(stdout).status], [codes[status] ?? 2, status], name);
  }
});

test("a script's run, with a helper's leak, and a comparison with profiles are read whole and render", async (t) => {
  const box = sandbox(t);
  cpSync(inProject('test/released/v1-script'), box.root, { recursive: true });
  const read = (path) => readFileSync(box.path(path), 'utf8');
  const [scenarios, metrics, environment] = ['scenarios', 'metrics', 'environment'].map((name) =>
    JSON.parse(read(`run/${name}.json`)),
  );
  holdsAll(t, await readRun(box.path('run')), { scenarios, metrics, environment });
  holdsAll(t, await readComparison(box.path('comparison')), JSON.parse(read('comparison/comparison.json')));
  for (const folder of ['run', 'comparison']) t.is((await box.command(['report', folder]).done).code, 1);
  for (const part of ['helpers.ts:2', 'planted_helper_leak', 'control (helper)'])
    t.true(read('run/report.html').includes(part), part);
  t.regex(read('comparison/summary.md'), /planted\\?_hot\\?_function/);
});

for (const version of readdirSync(inProject('test/released')).filter((name) => /^v\d+$/.test(name))) {
  const stored = (path) => inProject(`test/released/${version}/${path}`);
  const json = (path) => JSON.parse(readFileSync(stored(`${path}.json`), 'utf8'));

  test(`${version}: a run and a comparison are read whole`, async (t) => {
    const [scenarios, metrics, environment] = ['scenarios', 'metrics', 'environment'].map((name) =>
      json(`run/${name}`),
    );
    holdsAll(t, await readRun(stored('run')), { scenarios, metrics, environment });
    holdsAll(t, await readComparison(stored('comparison')), json('comparison/comparison'));
  });

  test(`${version}: both render with their verdicts, pictures and stacks`, async (t) => {
    const box = sandbox(t);
    cpSync(stored(''), box.root, { recursive: true });
    const codeOf = async (...args) => (await box.command(args).done).code;
    t.deepEqual(
      [await codeOf('report', 'run'), await codeOf('report', 'comparison'), await codeOf('compare', 'run', 'run')],
      [1, 2, 0],
    );
    const page = readFileSync(box.path('run/report.html'), 'utf8');
    for (const part of ['Escape did not close', 'data:image/', 'The icon is the new one.', 'flame'])
      t.true(page.includes(part), part);
    t.regex(
      readFileSync(box.path('comparison/summary.md'), 'utf8'),
      /1\.16 ms.*1\.58 ms.*\+18\.4%.*is unchanged.*only a change of 1 ms/s,
    );
    t.regex(
      readFileSync(box.path('comparison/report.html'), 'utf8'),
      /to 1\.58 ms, an estimated \+18\.4%.*threshold is 86\.4%/s,
    );
  });

  test(`${version}: its plan has the same hash, and finds its baseline`, async (t) => {
    const plan = await loadPlan(stored('plan.yaml'));
    t.is(describeHost(plan, 'linux').plan.sha256, json('run/environment').plan.sha256);
    const looks = plan.scenarios.find(({ name }) => name === 'looks');
    t.like(await new Baseline(plan, 'linux', looks, 'main').read(), { width: 560, height: 320 });
  });
}
