import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { control, leftovers, planFor } from '../support/control.js';
import { usersDisplay } from '../support/person.js';
import { sandbox } from '../support/sandbox.js';
import { failingSteps, recordAndReplay } from './recording.js';

test.serial('a recording of the control app passes, and fails on its planted faults', async (t) => {
  const faults = { '--swallow-key=1': 1, '--drop-character=1': 2, '--stuck-panel=1': 5 };
  const { box, written } = await recordAndReplay(t, 'control');
  t.deepEqual(await failingSteps(box, written(), Object.keys(faults)), faults);
});

test.serial('record overwrites nothing, and says what it needs without a display', async (t) => {
  const box = sandbox(t);
  box.write('mine.yaml', 'mine');
  const refusal = await box.command(['record', control, '--out', 'mine.yaml']).done;
  t.deepEqual([refusal.code, readFileSync(box.path('mine.yaml'), 'utf8')], [2, 'mine']);
  t.regex(refusal.stderr, /exists already/);
  const { code, stderr } = await box.command(['record', control]).done;
  t.deepEqual([code, existsSync(box.path('recorded.yaml'))], [2, false]);
  t.regex(stderr, /DISPLAY is not set/);
});

test.serial('a watched run passes, and every report says that its timings are disturbed', async (t) => {
  const box = sandbox(t);
  const env = { DISPLAY: await usersDisplay(t) };
  const { code, text, out, environment, metrics } = await box.run(planFor({}), ['--watch'], { env });
  t.is(code, 0, text);
  t.regex(environment.display, /^Xephyr .*, watched$/);
  t.true(metrics.timings.find(({ name }) => name === 'open.frame').complete);
  t.regex(text, /timings are disturbed/);
  for (const file of ['scenarios.json', 'report.html', 'summary.md', 'junit.xml'])
    t.regex(readFileSync(`${out}/${file}`, 'utf8'), /timings are disturbed/, file);
  const unwatched = await box.run(box.path('plan-1.yaml'));
  const compared = await box.command(['compare', out, unwatched.out]).done;
  t.regex(compared.stdout + compared.stderr, /The display differs: watched before, and not watched after/);
  t.deepEqual(leftovers(box), []);
});
