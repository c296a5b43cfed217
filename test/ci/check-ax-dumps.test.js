import test from 'ava';
import { inProject, sandbox } from '../support/sandbox.js';

const button = { AXRole: 'AXButton', AXSubrole: 'AXCloseButton', AXEnabled: 1, AXTitle: null };
const healthy = {
  AXRole: 'AXWindow',
  AXSubrole: 'AXStandardWindow',
  AXTitle: 'Notes // drafts',
  AXValue: null,
  AXPosition: '<AXValue 0x1> {value = x:10.000000 y:40.000000 type = kAXValueCGPointType}',
  AXSize: '<AXValue 0x2> {value = w:600.000000 h:400.000000 type = kAXValueCGSizeType}',
  AXCloseButton: { ...button, 'Aero.AxFailed': 'get.AXTitle(noValue)' },
  'Aero.AXApp': { AXRole: 'AXApplication', AXFrontmost: 1 },
  'Aero.windowLevel': 103,
};

async function check(t, files) {
  const box = sandbox(t);
  box.write('dumps/README.md', 'No dump');
  for (const [name, text] of Object.entries(files)) box.write(`dumps/${name}`, text);
  return box.command([box.path('dumps')], { entry: inProject('ci/check-ax-dumps.js') }).done;
}

const dump = (changes) => JSON.stringify({ ...healthy, ...changes }, undefined, 2);

test('a healthy window passes, with a comment, CRLF and a byte order mark, and what was assumed is said', async (t) => {
  const { code, stdout } = await check(t, { 'notes.json5': `\ufeff// A note\n${dump()}`.replaceAll('\n', '\r\n') });
  t.is(code, 0, stdout);
  t.regex(stdout, /^Passed, windows: 1$/m);
  t.regex(stdout, /^Passed, buttons: 1$/m);
  t.regex(stdout, /general failure was assumed \(1\): AXValue of AXWindow$/m);
});

test('each dump that the driver misreads is named', async (t) => {
  const { code, stdout } = await check(t, {
    'refused.json5': dump({ AXTitle: null, 'Aero.AxFailed': 'isWritable.AXFrame(failure), get.AXTitle(failure)' }),
    'save_alert.json5': dump(),
    'nested/chrome.json5': dump({ AXCloseButton: { ...healthy.AXCloseButton, AXSubrole: 'AXDismissButton' } }),
    'level.json5': dump({ 'Aero.windowLevel': 200 }),
    'short.json5': dump().slice(0, 80),
  });
  t.is(code, 1);
  t.regex(stdout, /^Failed: refused.json5: .*error -25200/m);
  t.regex(stdout, /^Failed: save_alert.json5: .*is an alert/m);
  t.regex(stdout, /^Failed: nested.chrome.json5: .*AXCloseButton is a button of the title bar/m);
  t.regex(stdout, /^Failed: level.json5: .*at level 200/m);
  t.regex(stdout, /^Failed: short.json5 is not a dump/m);
});

test('a folder without dumps fails', async (t) => {
  const { code, stdout } = await check(t, {});
  t.is(code, 1);
  t.regex(stdout, /Nothing was checked/);
});
