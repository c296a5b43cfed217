import test from 'ava';
import { passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const controls = {
  click: { role: 'checkbox', step: { check: { name: 'Own' } }, changed: { checked: true } },
  type: { role: 'textfield', step: { type: 'x1', into: { name: 'Own' } }, changed: { value: 'x1' } },
};

for (const [input, { role, step, changed }] of Object.entries(controls)) {
  async function statusWith(t, old, successor) {
    const { screen, main } = searchApp();
    const control = screen.add(main.root, { role, name: 'Own' });
    screen.on[input] = () => {
      Object.assign(control, { shown: false }, old);
      if (successor) screen.add(main.root, { role, name: 'Own', ...successor });
    };
    return (await passOn(sandbox(t), screen, { windows: searchWindows, cycles: 1, steps: [step] })).status;
  }

  test(`a ${role} is judged by the one that the app shows in its place`, async (t) => {
    t.is(await statusWith(t, changed, {}), 'failed');
    t.is(await statusWith(t, {}, changed), 'passed');
  });

  test(`a ${role} that hides and has no successor is judged by itself`, async (t) => {
    t.is(await statusWith(t, changed), 'passed');
    t.is(await statusWith(t, {}), 'failed');
  });
}
