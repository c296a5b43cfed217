import test from 'ava';
import sharp from 'sharp';
import { deskContract, deskPlan, pointerSteps, problemsOf } from '../../contract/desk.js';
import { leftovers } from '../../support/control.js';
import { record } from '../../support/person.js';
import { inProject, sandbox } from '../../support/sandbox.js';
import { stepsIn } from '../recording.js';

const desk = inProject('test/fixtures/desk.py');
const jobs = ['--jobs', '2'];
const apps = {
  GTK: { path: desk, args: ['gtk'] },
  Qt: { path: desk, args: ['qt'] },
  Chromium: {
    path: inProject('examples/toolkits/chromium.sh'),
    args: [`--app=file://${inProject('test/fixtures/desk.html')}`],
    ready: { window: 'desk' },
  },
};

for (const toolkit of ['GTK', 'Qt'])
  deskContract(toolkit, (t, isStubborn) => {
    const box = sandbox(t);
    const app = { ...apps[toolkit], args: [...apps[toolkit].args, ...(isStubborn ? ['stubborn'] : [])] };
    return { box: { ...box, leftovers: () => leftovers(box) }, app, flags: jobs };
  });

const ownScales = {
  GTK: { env: { GDK_SCALE: '2' } },
  Qt: { env: { QT_SCALE_FACTOR: '1.5' } },
};

for (const [toolkit, app] of Object.entries(apps))
  for (const scale of [1, 1.5, 2])
    test.serial(`${toolkit} at a scale of ${scale}: the pointer, frames and pictures agree`, async (t) => {
      const { result, metrics, out, text } = await sandbox(t).run(
        deskPlan({ ...app, scale }, [{ steps: pointerSteps }]),
      );
      const [scenario] = result.scenarios;
      t.deepEqual(problemsOf(scenario), [], text);
      t.true(metrics.timings.find(({ name }) => name === 'click.frame').complete);
      const { picture } = scenario.checks.find(({ name }) => name === 'screenshot pad');
      const { width } = await sharp(`${out}/${picture}`).metadata();
      // GTK draws its widgets at whole scales only.
      t.true(Math.abs(width - 200 * (toolkit === 'GTK' ? Math.floor(scale) : scale)) <= 3, String(width));
    });

test.serial('a control that is covered in a page is not clicked at a scale of 2', async (t) => {
  const steps = ['{ click: { role: button, name: Covered }, shows: { text: Paused }, timeout: 2s }'];
  const { code, text } = await sandbox(t).run(deskPlan({ ...apps.Chromium, scale: 2 }, [{ steps }]));
  t.is(code, 1, text);
  t.regex(text, /covered by .*"Cover"/);
});

for (const [toolkit, own] of Object.entries(ownScales))
  test.serial(`${toolkit} with a scale of its own is clicked where it draws`, async (t) => {
    const steps = [pointerSteps[0], '{ click: { name: Pad }, shows: { text: Left 1 } }'];
    const { code, text } = await sandbox(t).run(deskPlan({ ...apps[toolkit], ...own }, [{ steps }]));
    t.is(code, 0, text);
  });

test.serial('an app that restarts by running its program anew is followed', async (t) => {
  const steps = ['{ click: { name: Restart }, restarts: true }', '{ expect: { text: Restarted } }', pointerSteps[0]];
  const { code, text } = await sandbox(t).run(deskPlan({ path: desk, args: ['qt', 'exec'] }, [{ steps }]));
  t.is(code, 0, text);
});

test.serial('record writes buttons, holds, bends, values, selections and copies', async (t) => {
  async function play({ middleClick, longClick, drag, hold, press, doubleClick, click }) {
    await middleClick([40, 60]);
    await longClick([60, 60]);
    await drag([20, 40], [80, 110], [150, 40]);
    await hold('space');
    await press('Alt_L');
    await press('KP_7');
    await drag([100, 152], [160, 152]);
    await doubleClick([58, 191]);
    await click([30, 267]);
  }
  const { written, code, stderr } = await record(t, sandbox(t), { args: [desk, 'gtk'], play });
  const steps = stepsIn(written());
  t.like(
    steps,
    [
      { click: { name: 'Pad' }, button: 'middle' },
      { click: { name: 'Pad' } },
      { drag: { from: { name: 'Pad' } } },
      { press: 'Space', shows: { name: 'Preview' } },
      { press: 'Alt' },
      { press: 'Numpad7' },
      { set: { on: { role: 'slider', name: 'Volume' } } },
      { selectText: { text: 'wide' } },
      { click: { name: 'Copy' } },
      { expect: { clipboard: 'hello' } },
    ],
    written(),
  );
  t.truthy(steps[1].hold && steps[2].drag.via && steps[3].hold, written());
  t.is(code, 0, stderr);
});
