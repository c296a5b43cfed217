import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { parse } from 'yaml';
import { inProject, sandbox } from '../support/sandbox.js';

test('no script of the action has an expression in it', (t) => {
  const scripts = parse(readFileSync(inProject('ci/action.yml'), 'utf8')).runs.steps.flatMap(({ run }) => run ?? []);
  t.is(scripts.length, 3);
  t.notRegex(scripts.join(), /\$\{\{/);
});

test('the action passes inputs as text, annotates the plan and writes the summary', async (t) => {
  const box = sandbox(t);
  const plan = '-$(touch pwned) plan.yaml';
  box.write(plan, 'scenarios:\n  fine: { steps: [{ run: ls }] }\n  a b; c:\n    steps:\n      - run: "false"\n');
  const [output, summary] = [box.write('output', ''), box.write('summary', '')];
  const step = (name, env) => box.command([name], { entry: inProject('ci/action.js'), env }).done;
  const runner = { GITHUB_ACTIONS: 'true', RUNNER_TEMP: box.path('tmp'), GITHUB_OUTPUT: output };
  const { code, stdout } = await step('run', {
    ...runner,
    INPUT_PLAN: plan,
    INPUT_APP: '',
    INPUT_FLAGS: '--scenario a b; c\n',
  });
  t.is(code, 1);
  t.true(
    stdout.includes(
      `\n::error file=${plan},line=5,title=failed%3A a b; c%2C cycle 1%2C step 1::false exited with status 1`,
    ),
    stdout,
  );
  await step('finish', {
    RESULTS: /^results=(.*)/.exec(readFileSync(output, 'utf8'))[1],
    GITHUB_STEP_SUMMARY: summary,
  });
  t.regex(readFileSync(summary, 'utf8'), /Failed.*1 scenario: 1 failed/s);
  t.regex(readFileSync(summary, 'utf8'), /touch pwned\) plan\.yaml, line 5/);
  t.false(existsSync(box.path('pwned')));
});
