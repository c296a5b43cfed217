import test from 'ava';
import { inProject, sandbox } from '../support/sandbox.js';
import { selftest } from './selftest.js';

test.serial('the self-test fails when a detector is switched off', async (t) => {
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
