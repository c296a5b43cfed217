// Healthy and faulty behaviour that the control app does not have.
import test from 'ava';
import { control } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';

/** Runs steps on a Tk script, whose window is "main". */
function runTk(t, script, steps, more = '') {
  const box = sandbox(t);
  return box.run(`app: { path: wish, args: [${JSON.stringify(box.write('app.tcl', `wm title . Main\n${script}`))}] }
windows: { main: { title: Main }, other: { title: Other } }
${more}
scenarios:
  test:
    steps: [${steps.join(', ')}]
`);
}

const hello = 'pack [label .hello -text Hello -width 10 -padx 60 -pady 60]';
const savesLate = (status) => `${hello}
wm protocol . WM_DELETE_WINDOW { wm withdraw .; after 1500 { close [open $env(HOME)/saved w]; exit ${status} } }`;

test.serial('an app may save its work well after its last window has closed', async (t) => {
  const { code, text } = await runTk(t, savesLate(0), [
    '{ closeWindow: main }',
    '{ relaunch: true }',
    '{ expect: { file: saved } }',
  ]);
  t.is(code, 0, text);
});

test.serial('an app that fails well after its last window has closed does not pass', async (t) => {
  const { code, problem } = await runTk(t, savesLate(3), ['{ closeWindow: main }']);
  t.is(code, 1);
  t.regex(problem.reason, /exited with status 3/);
});

test.serial('a hang of Tk fails, although its windows ask for no ping', async (t) => {
  const script = `${hello}\nbind . <F5> { .hello configure -text Again; update; while 1 { after 1000 } }`;
  const { problem } = await runTk(t, script, ['{ press: F5, redraws: main }']);
  t.like(problem, { status: 'failed', code: 'hang' });
});

test.serial("a launcher script's status does not hide a crash on quitting", async (t) => {
  const box = sandbox(t);
  const script = box.write('start.sh', `#!/bin/sh\n'${control}' --form --crash-on-quit\necho done\n`, 0o755);
  const { result } = await box.run(`app: { path: ${JSON.stringify(script)} }
scenarios: { test: { steps: [{ press: Mod+Q, exits: true }] } }
`);
  // Before Linux 6.15, only a parent learns how a process has ended.
  const told = result.scenarios[0].checks.filter(({ status, notMeasured }) => status !== 'passed' || notMeasured);
  t.regex(told[0].reason, /^The app crashed with SIGSEGV|^Not measured: whether the app quits without a crash/);
});

test.serial('a prompt that is dismissed does not break an expectation that must last', async (t) => {
  const script = `${hello}\nbind . <F5> { .hello configure -text Again; after 800 { toplevel .o; wm title .o Other } }`;
  const steps = ['{ press: F5, redraws: main }', '{ expect: { windows: 1, for: 2s } }'];
  const { code, text } = await runTk(t, script, steps, 'dismiss: { window: other }');
  t.is(code, 0, text);
  t.regex(text, /Dismissed "other" once/);
});

test.serial("the rig's own change of focus does not witness typing", async (t) => {
  const script = `pack [text .t -state disabled -highlightthickness 6 -highlightcolor red -width 30 -height 5]
focus .t
bind . <F5> { toplevel .o; wm title .o Other; wm geometry .o +600+0; pack [label .o.l -text Other] }`;
  const steps = ['{ press: F5, opens: other }', '{ type: hello, in: main, redraws: main, timeout: 2s }'];
  const { code, problem } = await runTk(t, script, steps);
  t.is(code, 1);
  t.regex(problem.reason, /^Typing did not/);
});

test.serial('a list without a tree is scrolled at a word in it, or at a point', async (t) => {
  const script = `pack [listbox .l -font {sans 12} -height 10]
foreach word {Apple Banana Cherry} { for {set i 1} {$i <= 9} {incr i} { .l insert end "$word $i" } }`;
  const { code, text } = await runTk(t, script, [
    '{ scroll: { on: { ocr: Apple 5 }, to: { ocr: Cherry 4 } } }',
    '{ scroll: { on: { at: [40, 100] }, direction: up, for: 200ms } }',
    '{ expect: { ocr: Apple 2 } }',
  ]);
  t.is(code, 0, text);
});

test.serial('a role that matches nothing is told the nearest, though that element has no name', async (t) => {
  const { problem } = await sandbox(t).run(`app: { path: ${JSON.stringify(control)} }
scenarios: { test: { steps: [{ expect: { role: top menubar }, timeout: 1s }] } }`);
  t.regex(problem.reason, /Closest on screen: \{ role: menubar \}/);
});
