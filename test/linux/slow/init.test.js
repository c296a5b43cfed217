import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'ava';
import { planFor } from '../../support/control.js';
import { inProject, sandbox } from '../../support/sandbox.js';

test.serial('inspect lists the elements also when a step fails', async (t) => {
  const box = sandbox(t);
  const plan = box.write('plan.yaml', planFor({ steps: ['{ expect: { text: Nowhere }, timeout: 100ms }'] }));
  const { code, stdout } = await box.command(['inspect', plan, '--step', '1']).done;
  t.is(code, 1);
  t.regex(stdout, /{ role: button, name: "Add note" }.*Nothing matched { text: "Nowhere" }/s);
});

test.serial('without a menu bar, init clicks through a menu button, where a menu path starts too', async (t) => {
  const wrong = `app: { path: gnome-text-editor }
windows: { about: { title: About } }
scenarios: { about: { steps: [{ menu: Help > About, opens: about, timeout: 4s }] } }
`;
  const box = sandbox(t);
  const { stdout } = await box.command(['init', 'gnome-text-editor']).done;
  t.regex(stdout, /which passes: launch, (search, )?about\./);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /name: "(Main )?Menu".*\n +shows: .*"About Text Editor"/);
  const { problem } = await box.run(wrong);
  t.regex(problem.reason, /a path starts at a menu button\. The buttons are .*"(Main )?Menu"/);
  t.notRegex(problem.reason, /has no name for the window/);
});

test.serial('init reads the pixels of a window without a tree, and says what it did not find there', async (t) => {
  const box = sandbox(t);
  const { stdout } = await box.command(['init', 'wish', inProject('examples/tk.tcl')]).done;
  t.regex(stdout, /Left out: search\. .*The window offers no accessibility tree.*which passes: launch, about\./s);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /click: { ocr: "About" }\n +opens: about/);
});

test.serial('init searches in a field that is always there, and adds to its text in Qt', async (t) => {
  const box = sandbox(t);
  t.regex((await box.command(['init', 'featherpad']).done).stdout, /which passes: launch, search, about\./);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /press: Mod\+F\n +shows: { role: textfield, focused: true }/);
});

test.serial('init dismisses a first-run prompt without agreeing to it, and times the launch', async (t) => {
  const box = sandbox(t);
  const { stdout } = await box.command(['init', '/usr/bin/python3', inProject('test/linux/forms/welcome.py')]).done;
  t.regex(stdout, /which passes: launch, about\./);
  const plan = readFileSync(box.path('apprig.yaml'), 'utf8');
  t.regex(
    plan,
    /prompt: { title: "Updates" }.*dismiss:\n +- { window: "prompt", click: { role: button, name: "No" } }/s,
  );
  t.regex(plan, /launches: 5.*\n +budgets: { launch.frame: { p50: \d+ms } }/);
});

test.serial('init finds an About that opens inside the window', async (t) => {
  const box = sandbox(t);
  const compile = 'cc "$0" -o app $(pkg-config --cflags --libs gtk+-3.0)';
  execFileSync('sh', ['-c', compile, inProject('test/linux/inner-dialog.c')], { cwd: box.root });
  t.regex((await box.command(['init', './app']).done).stdout, /which passes: launch, about\./);
  t.regex(readFileSync(box.path('apprig.yaml'), 'utf8'), /shows: ({ role: window, name: "About" }).*hides: \1/s);
});
