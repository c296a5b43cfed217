import { readFileSync } from 'node:fs';
import test from 'ava';
import { assertOnlyHangFails } from '../../contract/pages.js';
import { simulatedMac } from '../mac.js';

const engines = {
  electron: ['Electron Framework.framework/Electron Framework', 'AXManualAccessibility'],
  chromium: ['Chromium Framework.framework/Resources/resources.pak', 'AXEnhancedUserInterface'],
};

for (const [engine, [file, attribute]] of Object.entries(engines)) {
  test(`the page of ${engine} is asked for, and is not taken to be empty until it comes`, async (t) => {
    const mac = simulatedMac(t, engine);
    const path = mac.bundle('Browser.app');
    mac.write(`Browser.app/Contents/Frameworks/${file}`, '');
    const steps = ['{ expect: { text: In the page, count: 0 }, timeout: 4s }'];
    const { code, problem, out } = await mac.runPlan({ path, scenario: ['frames: false'], steps });
    const { tools } = JSON.parse(readFileSync(`${out}/environment.json`, 'utf8'));
    t.deepEqual([code, tools.accessibility, mac.leftovers()], [1, attribute, []]);
    t.regex(problem.reason, /In the page/);
  });
}

test('a page hangs, although Electron answers for it', (t) => {
  const mac = simulatedMac(t, 'electron', 'renderer');
  const path = mac.bundle('Browser.app');
  mac.write(`Browser.app/Contents/Frameworks/${engines.electron[0]}`, '');
  const steps = [
    { expect: { text: 'In the page' }, timeout: '20s' },
    { press: 'Mod+K', opens: 'panel' },
    { press: 'Escape', closes: 'panel' },
  ];
  const plan = { app: { path }, windows: { panel: { title: 'Quick Find' } } };
  return assertOnlyHangFails(t, mac, plan, { clean: { steps }, hang: { args: ['--freeze-after'], steps } });
});
