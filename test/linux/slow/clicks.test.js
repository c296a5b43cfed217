// Each toolkit counts clicks by rules of its own.
import test from 'ava';
import { inProject, sandbox } from '../../support/sandbox.js';
import { appOf, button, planOf, showing } from '../forms/steps.js';

const fixture = (name) => inProject(`test/linux/clicks/${name}`);
const counts = ['1', '11', '111', '1111', '11111', '111111'].map((digits) => `Counts: ${digits}`);

const apps = {
  Qt: { path: '/usr/bin/python3', args: [fixture('qt.py')] },
  'Qt, with other buttons over its edges,': { path: '/usr/bin/python3', args: [fixture('qt.py'), 'overlapped'] },
  Swing: { path: 'java', args: [fixture('Clicks.java')] },
  Chromium: showing(appOf('chromium'), 'test/linux/clicks/page.html'),
  Firefox: showing(appOf('firefox'), 'test/linux/clicks/page.html'),
};

for (const [name, app] of Object.entries(apps))
  test.serial(`${name} takes clicks in a row on one button for single clicks`, async (t) => {
    const steps = counts.map((text) => ({ click: button('Wide'), shows: { text }, timeout: '30s' }));
    const { code, text } = await sandbox(t).run(planOf(app, steps, { windows: { main: { has: button('Wide') } } }));
    t.is(code, 0, text);
  });

test.serial('Tk takes clicks in a row on one text for single clicks', async (t) => {
  const steps = counts.map((_, index) => ({ click: { ocr: 'Widespread' }, opens: `after${index}`, timeout: '30s' }));
  const windows = Object.fromEntries(counts.map((title, index) => [`after${index}`, { title }]));
  const { code, text } = await sandbox(t).run(planOf({ path: 'wish', args: [fixture('tk.tcl')] }, steps, { windows }));
  t.is(code, 0, text);
});
