import { readFileSync } from 'node:fs';
import test from 'ava';
import { leftovers } from '../support/control.js';
import { inProject, sandbox } from '../support/sandbox.js';

const selftest = async (box, flags, options) => {
  const { code, stdout } = await box.command(['selftest', '--json', '--out', 'out', ...flags], options).done;
  return { code, ...JSON.parse(stdout) };
};

test.serial('the self-test passes here', async (t) => {
  const box = sandbox(t);
  const { code, scenarios, leftOut } = await selftest(box, ['--bundle', 'bundle.json']);
  t.is(code, 0, readFileSync(box.path('out/summary.md'), 'utf8'));
  t.deepEqual(
    scenarios.map(({ name }) => name),
    ['input', 'windows', 'health', 'timing', 'frames', 'capture', 'audit', 'heap', 'processes', 'cpu'],
  );
  t.is(leftOut.length, 6);
  const { trees } = JSON.parse(readFileSync(box.path('bundle.json'), 'utf8'));
  t.true(trees[0].windows[0].elements.some(({ name, value }) => name === 'Search' && value === 'audit 1'));
  t.deepEqual(leftovers(box), []);
});

test.serial('it fails when a detector is switched off', async (t) => {
  const box = sandbox(t);
  const entry = box.write(
    'blind.mjs',
    `import { main } from '${inProject('dist/commands/program.js')}';
     import { wireThisPlatform } from '${inProject('dist/commands/wiring.js')}';
     const wiring = await wireThisPlatform();
     const { XWindowSystem } = await import('${inProject('dist/drivers/linux/x11/window-system.js')}');
     const { capture } = XWindowSystem.prototype;
     let first;
     XWindowSystem.prototype.capture = function (window) {
       return (first ??= new Promise((resolve) => setTimeout(resolve, 1000)).then(() => capture.call(this, window)));
     };
     await main(process.argv, async () => wiring);`,
  );
  const { code, scenarios } = await selftest(box, ['--only', 'capture'], { entry });
  t.is(code, 1);
  t.deepEqual(
    scenarios[0].checks.filter(({ status }) => status !== 'passed').map(({ reason }) => reason),
    ['--moved-control was planted and not caught. The run passed.'],
  );
});
