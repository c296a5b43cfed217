import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { control, planFor } from '../support/control.js';
import { inProject, sandbox } from '../support/sandbox.js';

test.serial('inspect lists the elements also when a step fails', async (t) => {
  const box = sandbox(t);
  const plan = box.write('plan.yaml', planFor({ steps: ['{ expect: { text: Nowhere }, timeout: 100ms }'] }));
  const { code, stdout } = await box.command(['inspect', plan, '--step', '1']).done;
  t.is(code, 1);
  t.regex(stdout, /{ role: button, name: "Add note" }.*Nothing matched { text: "Nowhere" }/s);
});

test.serial('without a menu bar, a menu path starts at a button', async (t) => {
  const wrong = `app: { path: gnome-text-editor }
windows: { about: { title: About } }
scenarios: { about: { steps: [{ menu: Help > About, opens: about, timeout: 4s }] } }
`;
  const box = sandbox(t);
  const { stdout } = await box.command(['init', 'gnome-text-editor']).done;
  t.regex(stdout, /which passes: launch, (search, )?about\./);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /menu: \["(Main )?Menu", "About Text Editor"\]/);
  const { problem } = await box.run(wrong);
  t.regex(problem.reason, /a path starts at a menu button\. The buttons are .*"(Main )?Menu"/);
  t.notRegex(problem.reason, /has no name for the window/);
});

test.serial('init says so when a window offers no accessibility tree', async (t) => {
  const box = sandbox(t);
  const app = box.write('mute', `#!/bin/sh\nNO_AT_BRIDGE=1 exec '${control}'\n`, 0o755);
  t.regex((await box.command(['init', app]).done).stdout, /Left out: about\. The window offers no accessibility tree/);
});

test.serial('init finds an About that opens inside the window', async (t) => {
  const box = sandbox(t);
  const compile = 'cc "$0" -o app $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/inner-dialog.c')], { cwd: box.root });
  t.regex((await box.command(['init', './app']).done).stdout, /which passes: launch, about\./);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /shows: ({ role: window, name: "About" }).*hides: \1/s);
});
