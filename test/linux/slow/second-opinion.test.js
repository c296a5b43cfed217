import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';
import { selftest } from '../selftest.js';

test.serial('xa11y agrees about the control app, and its crash or absence is only recorded', async (t) => {
  const box = sandbox(t);
  // The real reader for three states. For the second it dies, and for the third it lies where no package is.
  const crashing = box.write('crashing.mjs', "process.kill(process.pid, 'SIGKILL');");
  const alone = box.write('alone.mjs', readFileSync(inProject('dist/commands/xa11y-tree.js'), 'utf8'));
  const entry = box.write(
    'entry.mjs',
    `import { main } from '${inProject('dist/commands/program.js')}';
     import { wireThisPlatform } from '${inProject('dist/commands/wiring.js')}';
     const wiring = await wireThisPlatform();
     const real = wiring.xa11yTree;
     const scripts = [real, '${crashing}', '${alone}', real, real];
     Object.defineProperty(wiring, 'xa11yTree', { get: () => scripts.shift(), enumerable: false });
     await main(process.argv, async () => wiring);`,
  );
  const { code } = await selftest(box, ['--only', 'capture', '--bundle', 'bundle.json'], { entry });
  t.is(code, 0);
  const { trees } = JSON.parse(readFileSync(box.path('bundle.json'), 'utf8'));
  t.deepEqual(
    trees.map(({ problems, xa11y }) => [problems, xa11y.status, xa11y.differences]),
    [
      [[], 'read', []],
      [[], 'failed', undefined],
      [[], 'absent', undefined],
      [[], 'read', []],
      [[], 'read', []],
    ],
  );
  t.true(trees[0].xa11y.windows[0].elements.some(({ name, value }) => name === 'Search' && value === 'audit 1'));

  trees[4].xa11y.differences.push('Only xa11y has button "OK".');
  const file = box.write('changed.json', JSON.stringify({ environment: { os: { platform: 'linux' } }, trees }));
  const { status, stdout } = spawnSync(process.execPath, [inProject('ci/replay-bundle.js'), file], {
    encoding: 'utf8',
  });
  t.is(status, 0, stdout);
  t.regex(
    stdout,
    /xa11y: agrees.*xa11y: failed\. .*SIGKILL.*xa11y: absent\. .*npm install.*1 difference\n +Only xa11y/s,
  );
});
