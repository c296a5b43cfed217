// The rig's own trouble is blocked in every command, with its cause and a remedy.
import { chmodSync, rmSync } from 'node:fs';
import test from 'ava';
import { leftovers, planFor, processesIn } from '../../support/control.js';
import { asOrdinaryUser } from '../../support/ordinary-user.js';
import { commandsIn, withWatchdog } from '../../support/rig-trouble.js';
import { eventually, inProject, sandbox } from '../../support/sandbox.js';

const headless = 'scenarios: { a: { steps: [{ run: ls }] } }\n';

function isBlocked(t, { code, stdout, stderr }, message, name = '') {
  t.deepEqual([code, JSON.parse(stdout).status], [2, 'blocked'], `${name}: ${stdout}${stderr}`);
  t.regex(stdout, message, name);
  t.notRegex(stdout + stderr, /^\s+at |"failed"/m, name);
}

const troubles = {
  'a missing TMPDIR': [
    (box) => ({ env: { TMPDIR: box.path('none') } }),
    /temporary folder .* no such file.* Set TMPDIR/,
  ],
  'a file as the state folder': [
    (box) => ({ env: { XDG_STATE_HOME: box.write('file', '') } }),
    /state folder .* not a directory.* set XDG_STATE_HOME/,
  ],
  'a watchdog that does not start': [
    (box) => ({ entry: withWatchdog(box, 'process.exit(7)') }),
    /watchdog exited with status 7.* install apprig again/,
  ],
};

for (const [trouble, [optionsFor, message]] of Object.entries(troubles)) {
  test(`${trouble} blocks every command`, async (t) => {
    const box = sandbox(t);
    for (const [name, args] of Object.entries(commandsIn(box)))
      isBlocked(t, await box.command([...args, '--json'], optionsFor(box)).done, message, name);
    t.deepEqual(leftovers(box), []);
  });
}

test('clean is blocked by a state folder that it cannot list', async (t) => {
  const box = sandbox(t);
  const env = { XDG_STATE_HOME: box.write('file', '') };
  isBlocked(t, await box.command(['clean', '--apply', '--json'], { env }).done, /state folder/);
});

test('folders that an ordinary user may not write to block a run', async (t) => {
  const box = sandbox(t);
  const { options } = asOrdinaryUser(box);
  for (const [folder, message] of Object.entries({
    state: /state folder .* permission denied/,
    tmp: /temporary folder .* permission denied/,
  })) {
    for (const mode of [0o500, 0]) {
      chmodSync(box.path(folder), mode);
      const ending = await box.run(headless, ['--json'], options);
      chmodSync(box.path(folder), 0o700);
      isBlocked(t, ending, message);
    }
  }
});

test('a state folder that is lost mid-run blocks it, and all is still undone', async (t) => {
  const box = sandbox(t);
  const run = box.start(
    `scenarios: { a: { steps: [{ run: [sh, -c, 'until [ -e ${box.path('go')} ]; do sleep 0.05; done'], timeout: 1min }] } }\n`,
    ['--json'],
  );
  await eventually('the command', () => processesIn(box.root).some(({ command }) => command[0] === 'sh'));
  await eventually('the loss of the folder', () => {
    try {
      rmSync(box.path('state/apprig'), { recursive: true });
      return box.write('state/apprig', '');
    } catch {
      // The rig was saving its journal just then.
      return false;
    }
  });
  box.write('go', '');
  isBlocked(t, await run.done, /state folder/);
  t.deepEqual(leftovers(box), []);
});

test('the library resolves to blocked', async (t) => {
  const box = sandbox(t);
  const entry = box.write(
    'use.mjs',
    `import { run } from '${inProject('dist/commands/library.js')}';
     console.log(JSON.stringify(await run('${box.write('plan.yaml', planFor({}))}')));`,
  );
  const { stdout } = await box.command([], { entry, env: { TMPDIR: box.path('none') } }).done;
  t.like(JSON.parse(stdout), { status: 'blocked', cleanup: { status: 'passed' } });
  t.regex(stdout, /Set TMPDIR/);
});
