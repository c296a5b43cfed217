import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import test from 'ava';
import { saveRun } from '../support/results.js';
import { eventually, sandbox } from '../support/sandbox.js';

const waiting = 'scenarios: { wait: { steps: [{ run: [sleep, 60], timeout: 1min }] } }\n';

test('pruning goes by recorded time, and spares failures, strangers and what links lead to', async (t) => {
  const box = sandbox(t);
  const day = (number) => `2026-03-0${number}T00:00:00Z`;
  saveRun(box, 'runs/a-newest', { startedAt: day(9) });
  saveRun(box, 'runs/b-old', { startedAt: day(2) });
  saveRun(box, 'runs/c-failed', { startedAt: day(1), status: 'failed' });
  rmSync(`${saveRun(box, 'runs/d-unmarked')}/.apprig`);
  box.write(`${saveRun(box, 'runs/e-torn').slice(box.root.length)}/scenarios.json`, '{');
  saveRun(box, 'runs/g-host', { startedAt: day(1) });
  saveRun(box, 'runs/g-host/nested', { status: 'failed' });
  const elsewhere = saveRun(box, 'elsewhere');
  for (const link of ['runs/f-link', 'runs/b-old/evidence/link']) symlinkSync(elsewhere, box.path(link));
  const clean = async (...flags) => {
    t.is((await box.command(['clean', 'runs', ...flags]).done).code, 0);
    return readdirSync(box.path('runs'))
      .map((name) => name[0])
      .join('');
  };
  t.is(await clean('--keep', '1'), 'abcdefg');
  t.is(await clean('--apply'), 'abcdefg');
  t.is(await clean('--keep', '1', '--apply'), 'acdefg');
  t.is(await clean('--keep', '0', '--include-failed', '--apply'), 'defg');
  t.is((await box.command(['clean', 'runs/f-link/', '--keep', '0', '--apply']).done).code, 2);
  t.true(existsSync(`${elsewhere}/scenarios.json`));
});

test('a live run is skipped; once killed it is pointed out, and closed with its reports', async (t) => {
  const box = sandbox(t);
  const { child, done, out, saved } = box.start(waiting);
  await eventually('the pass', () => saved('scenarios')?.scenarios.length);
  t.regex(
    (await box.command(['clean', '.', '--keep', '0', '--include-failed', '--apply']).done).stdout,
    /keep +out-1 \(live\)/,
  );
  child.kill('SIGKILL');
  await done;
  t.regex(
    (await box.run('scenarios: { a: { steps: [{ run: ls }] } }\n')).stderr,
    /An earlier run is unfinished: .*out-1/,
  );
  await box.command(['clean', '.', '--apply']).done;
  t.like(saved('scenarios'), { status: 'interrupted', scenarios: [{ status: 'interrupted' }] });
  t.regex(readFileSync(`${out}/summary.md`, 'utf8'), /Interrupted/);
});

test('an interrupted run writes its reports', async (t) => {
  const { child, done, out, saved } = sandbox(t).start(waiting);
  await eventually('the pass', () => saved('scenarios')?.scenarios.length);
  child.kill('SIGINT');
  t.is((await done).code, 130);
  t.regex(readFileSync(`${out}/report.html`, 'utf8'), /<title>Interrupted/);
  t.regex(readFileSync(`${out}/junit.xml`, 'utf8'), /<error /);
});
