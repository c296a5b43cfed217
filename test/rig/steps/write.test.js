import { mkdirSync, readFileSync } from 'node:fs';
import test from 'ava';
import { sandbox } from '../../support/sandbox.js';

const planOf = (...steps) => `scenarios:\n  files:\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const shell = (script, output) =>
  `{ run: [sh, -c, ${JSON.stringify(script)}]${output ? `, output: ${JSON.stringify(output)}` : ''} }`;

test('files are created, appended to, replaced and deleted', async (t) => {
  const box = sandbox(t);
  box.write('fixture.txt', 'from a fixture');
  const { code, text, metrics } = await box.run(
    planOf(
      '{ write: { path: ~/a/b.txt, text: "one " }, measure: write }',
      shell('ln a/b.txt first; ln -s a inside'),
      '{ write: { path: "${home}/inside/b.txt", mode: append, text: "${cycle}" } }',
      '{ write: { path: a/b.txt, mode: replace, from: fixture.txt } }',
      '{ expect: { file: first, text: /^one 1$/ } }',
      '{ expect: { file: a/b.txt, text: from a fixture } }',
      '{ write: { path: a, mode: delete } }',
      '{ expect: { file: a/b.txt, absent: true, for: 20ms } }',
    ),
  );
  t.is(code, 0, text);
  t.is(metrics.timings[0].samples.length, 1);
});

test('many files have one timestamp, which the plan can set', async (t) => {
  const times = (folder) =>
    `node -p "[...new Set(fs.readdirSync('${folder}').map(f => fs.statSync('${folder}/' + f).mtimeMs))].map(t => 'at ' + t) + ' of ' + fs.readdirSync('${folder}').length"`;
  const { code, text } = await sandbox(t).run(
    planOf(
      '{ write: { path: "now/${index}", count: 300, text: "${index}" }, timeout: 1min }',
      shell(times('now'), '/^at [\\d.]+ of 300$/'),
      '{ write: { path: "then/${index}", count: 2, text: "", modified: 2001-09-09T01:46:40Z } }',
      shell(times('then'), 'at 1000000000000 of 2'),
    ),
  );
  t.is(code, 0, text);
});

for (const [name, prepare, path] of [
  ['a linked folder', 'ln -s OUT link', 'link/kept'],
  ['a new folder under a link', 'ln -s OUT link', 'link/new/file'],
  ['a linked file', 'ln -s OUT/kept link', 'link'],
  ['a link to nothing yet', 'ln -s OUT/new link', 'link'],
  ['a variable', 'true', '${plan.dir}/outside/kept'],
  ['dots after a variable', 'true', 'a${cycle}/${vars.up}/kept'],
]) {
  test.serial(`${name} does not lead out of the home`, async (t) => {
    const box = sandbox(t);
    mkdirSync(box.path('outside'));
    box.write('outside/kept', 'as it was');
    for (const how of ['text: x', 'mode: append, text: x', 'mode: delete']) {
      const plan = planOf(shell(prepare.replace('OUT', box.path('outside'))), `{ write: { path: "${path}", ${how} } }`);
      const { problem } = await box.run(`${plan}    vars: { up: ../../../../outside }\n`);
      t.regex(problem.reason, /leaves the fresh home/);
    }
    t.deepEqual([box.filesIn('outside'), readFileSync(box.path('outside/kept'), 'utf8')], [['kept'], 'as it was']);
  });
}

for (const [step, reason] of [
  ['{ write: { path: gone, mode: delete } }', /^Cannot delete "gone": there is no such file\.$/],
  ['{ write: { path: a, from: nowhere } }', /fixture "nowhere" cannot be read/],
  [
    '{ expect: { file: a }, timeout: 1s }',
    /^The rig did not see the file "a" within 1 s\.\sThere is no such file in the home\.$/,
  ],
]) {
  test.serial(`${step} does not pass`, async (t) => {
    t.regex((await sandbox(t).run(planOf(step))).problem.reason, reason);
  });
}

test.serial('a file that lacks the text is told from a missing one', async (t) => {
  const plan = planOf(
    shell('echo hello | gzip > "$HOME/book"'),
    '{ expect: { file: book, text: hello }, timeout: 1s }',
  );
  t.regex((await sandbox(t).run(plan)).problem.reason, /It exists, and holds 26 B\. That is not UTF-8 text/);
});
