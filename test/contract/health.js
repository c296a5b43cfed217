import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { cycles, impatient, searchField } from '../support/control.js';
import { assertCode } from './codes.js';
import { sharedRun } from './shared-run.js';

const [open, , close] = cycles.search;
// A window's closing asks the app nothing, so what follows it does not meet the step itself.
const steps = cycles.panel;
const crash =
  process.platform === 'darwin' ? /^The app (crashed with SIGSEGV|exited)\.$/ : /^The app crashed with SIGSEGV\.$/m;

const failing = {
  'a second field that stays, once the cache is trusted': [
    { args: ['--twin-field=5'], count: 6, steps: impatient([open, close]) },
    { name: 'steps', code: 'no-effect', place: { cycle: 5 } },
    /^Escape did not hide/,
  ],
  'a crash after the last step': [{ args: ['--crash-after=2'], count: 2, steps }, { code: 'crash' }, crash],
  'a crash on quitting': [
    { args: ['--crash-on-quit'], steps },
    { name: 'exit', code: 'crash' },
    /^The app crashed with SIGSEGV as it quit/,
  ],
  'a hang after the last step': [
    { args: ['--freeze-after'], steps },
    { name: 'responsiveness', code: 'hang' },
  ],
  'a hang while idle': [
    { args: ['--freeze-after'], steps: [...steps, '{ idle: 1s }', open] },
    { name: 'steps', code: 'hang', place: { step: '3' } },
  ],
  'a hang while a window must stay': [
    { args: ['--freeze-after'], steps: [...steps, '{ expect: { window: main, for: 1s } }', open] },
    { name: 'steps', code: 'hang', place: { step: '3' } },
  ],
  'an exit after the last step': [
    { args: ['--exit-after'], steps },
    { code: 'exit' },
    /^The app exited.* with status 0/,
  ],
  'a main window that goes unasked': [
    { args: ['--vanish-after'], steps: [open, close] },
    { name: 'main window' },
    /^The window "Control" .* closed, although no step asked/,
  ],
  "a thread's panic": [
    { args: ['--panic'], steps },
    { name: 'uncaught errors' },
    /^The app's output shows a Rust panic\.$/,
  ],
  'a helper that gives up': [{ args: ['--helper-exit'], steps }, { name: 'helper processes' }, /exited with status 1/],
  'a crash of a short command': [
    { args: ['--short-crash'], steps },
    { name: 'helper processes' },
    // Its end is seen, or else what the shell says of it.
    /sh with SIGSEGV|Segmentation fault/,
  ],
  'an alert after the last step': [
    { args: ['--alert-after'], steps },
    { name: 'alerts' },
    /which says "Could not save the notes"/,
  ],
  "an error in a plain window with the main one's title": [
    { args: ['--error-after'], steps: [...steps, '{ idle: 500ms }'] },
    { name: 'alerts' },
    /"Control" \S+, which says "Could not save the notes"/,
  ],
  'an error inside the window that goes with the next input': [
    { args: ['--error-bar=2'], count: 3, steps: [open, close] },
    { name: 'alerts' },
    /inside "Control" \S+, which says "Could not save the notes"/,
  ],
  'an error in place of the main window': [
    { args: ['--fatal-start'], steps: ['{ expect: { windows: 1 } }'] },
    { name: 'alerts' },
    /which says "Cannot start/,
  ],
};

const passing = {
  'an alert that a step awaits': {
    args: ['--alert-after'],
    steps: [...steps, '{ expect: { text: Could not save the notes } }'],
  },
  'an error inside the window that a step awaits': {
    args: ['--error-bar'],
    steps: [open, '{ expect: { text: Could not save } }', close],
  },
  'a message that leaves by itself': { args: ['--toast-after'], steps },
  'a new field in place of the cached one': {
    args: ['--swap-field=5'],
    count: 7,
    steps: [open, `{ type: note, into: ${searchField} }`, close],
  },
};

export function healthContract(openBox) {
  const failures = sharedRun(
    openBox,
    Object.values(failing).map(([settings]) => settings),
    // On a Mac, the status item may otherwise come first.
    { app: ['ready: { window: main }'] },
  );
  for (const [index, [name, [, { code, ...like }, reason]]] of Object.entries(failing).entries()) {
    test.serial(`${name} fails`, async (t) => {
      const { problem } = await failures(t, index);
      t.like(problem, { status: 'failed', stage: 'timing', ...like }, problem?.reason);
      if (code) assertCode(t, problem, code);
      if (reason) t.regex(problem.reason, reason);
      if (like.name === 'alerts') t.regex(problem.picture, /^evidence\/.*\.png$/);
    });
  }

  const passes = sharedRun(openBox, Object.values(passing));
  for (const [index, name] of Object.keys(passing).entries()) {
    test.serial(`${name} passes without a warning`, async (t) => {
      const { status, problem, checks } = await passes(t, index);
      t.is(status, 'passed', problem?.reason);
      t.deepEqual(
        checks.filter(({ warning }) => warning),
        [],
      );
    });
  }

  test.serial('a logged error and an ignored SIGTERM pass, and each is named in a warning', async (t) => {
    const { code, text, checks } = await openBox(t).runPlan({ args: ['--critical', '--ignore-term'], steps });
    t.is(code, 0, text);
    const reasonOf = (wanted) => checks.find(({ name, warning }) => warning && name === wanted)?.reason;
    t.regex(reasonOf('logged errors'), /Gtk-CRITICAL in gtk_widget_show/);
    t.regex(reasonOf('exit'), /after the rig had sent it SIGTERM, and was killed/);
  });

  const splashes = ['--splash=1500', '--bare-splash=1500'];
  const launches = sharedRun(
    openBox,
    splashes.map((flag) => ({ args: [flag], steps })),
    { app: ['ready: { window: main }'] },
  );
  for (const [index, flag] of splashes.entries())
    test.serial(`with ${flag}, the launch ends at the window that follows the splash screen`, async (t) => {
      const { status, problem, timings } = await launches(t, index);
      t.is(status, 'passed', problem?.reason);
      for (const wanted of ['launch', 'launch.frame'])
        t.true(timings.find(({ name }) => name === wanted).samples[0] >= 1500, wanted);
    });

  test.serial('any other unexpected window warns, in every report', async (t) => {
    const box = openBox(t);
    const { code, text, checks, out, stdout } = await box.runPlan({ args: ['--window-after'], steps });
    t.is(code, 0, text);
    const warning = checks.find((check) => check.warning);
    t.regex(warning.reason, /^The app showed a window that no step awaited: "Activity"/);
    t.true(existsSync(join(out, warning.picture)));
    t.regex(stdout, /1 warning, marked ~ above\.\nPASSED/);
    for (const file of ['summary.md', 'junit.xml', 'report.html'])
      t.regex(readFileSync(join(out, file), 'utf8'), /a window that no step awaited/, file);
  });
}
