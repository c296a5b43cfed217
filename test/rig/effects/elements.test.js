import test from 'ava';
import { sleep } from '../../../dist/rig/base/clock.js';
import { field, passOn, searchApp, searchWindows } from '../../support/fake-app.js';
import { sandbox } from '../../support/sandbox.js';

const pass = (t, app, steps, cycles = 1) => passOn(sandbox(t), app.screen, { windows: searchWindows, cycles, steps });
const isNear = (time, wanted) => Math.abs(time - wanted) < 25;
const counts = { press: 'F', changes: { role: 'text' }, measure: 'm' };

/** Does something after a while, and draws it. */
const later = (app, milliseconds, work) => void sleep(milliseconds).then(() => app.screen.react(work));

const retirements = {
  hidden: (counter) => Object.assign(counter, { shown: false }),
  'hidden and renamed': (counter) => Object.assign(counter, { shown: false, name: 'Other' }),
  'left without a name, as GTK 3 leaves a destroyed one': (counter) =>
    Object.assign(counter, { shown: false, name: '' }),
};

for (const [how, retire] of Object.entries(retirements)) {
  function rebuilding(newName) {
    const app = searchApp();
    app.screen.on.F = () => {
      retire(app.counter);
      const successor = app.screen.add(app.main.root, { role: 'text', name: 'Notes: 0' });
      if (newName) later(app, 300, () => Object.assign(successor, { name: newName }));
    };
    return app;
  }

  test(`an element that is ${how} has not changed if its successor is the same`, async (t) => {
    t.like((await pass(t, rebuilding(), [counts])).problem, { code: 'no-effect' });
  });

  test(`an element that is ${how} changes when its successor does`, async (t) => {
    const { status, samples } = await pass(t, rebuilding('Notes: 1'), [counts]);
    t.is(status, 'passed');
    t.true(isNear(samples.m[0], 300), `${samples.m}`);
  });
}

for (const [when, hasTwin, counting] of [
  ['in each cycle', () => true, [{ expect: { ...field, count: 2 } }]],
  ['only in the last cycle', (app) => app.openings === 3, []],
])
  test(`the frame of "hides" is that of the last match to go, with a twin ${when}`, async (t) => {
    const app = searchApp();
    const twin = app.screen.add(app.side.root, { ...field, shown: false });
    app.onOpen = () => Object.assign(twin, { shown: hasTwin(app), bounds: { ...twin.bounds, y: 60 } });
    app.screen.on.Escape = () => {
      app.field.shown = false;
      // It moves up into the room that the first has left.
      later(app, 2, () => (twin.bounds = { ...twin.bounds, y: 40 }));
      later(app, twin.shown ? 300 : 0, () => (twin.shown = false));
    };
    const steps = [{ press: 'F', shows: field }, ...counting, { press: 'Escape', hides: field, measure: 'm' }];
    const { samples } = await pass(t, app, steps, 3);
    for (const name of ['m', 'm.frame']) t.true(isNear(samples[name][2], 305), `${name}: ${samples[name]}`);
  });

test('the frame of "shows" is that of the element in its container, and not on its way there', async (t) => {
  const app = searchApp();
  const [left, right] = ['Left', 'Right'].map((name) => app.screen.add(app.side.root, { role: 'group', name }));
  const card = app.screen.add(left, { role: 'button', name: 'Card', shown: false });
  const moveTo = (list, y) => {
    [left.children, right.children] = [[], []];
    list.children.push(card);
    Object.assign(card, { shown: true, bounds: { ...card.bounds, y } });
  };
  app.screen.on.F = () => {
    moveTo(right, 50);
    later(app, 300, () => moveTo(left, 66));
  };
  app.screen.on.Escape = () => (card.shown = false);
  const steps = [
    { press: 'F', shows: { name: 'Card', within: { name: 'Left' } }, measure: 'm' },
    { press: 'Escape', hides: { name: 'Card' } },
  ];
  const { samples } = await pass(t, app, steps, 3);
  for (const name of ['m', 'm.frame'])
    t.true(
      samples[name].every((time) => isNear(time, 305)),
      `${name}: ${samples[name]}`,
    );
});

test('what changes after leaving its number to an element that is as it was has not changed', async (t) => {
  const steps = [{ press: 'F', changes: { role: 'text', nth: 1 } }];
  const app = searchApp();
  app.screen.on.F = () => {
    app.screen.add(app.main.root, { role: 'text', name: app.counter.name });
    app.main.root.children.reverse();
    app.counter.name = 'Notes: 1';
  };
  t.like((await pass(t, app, steps)).problem, { code: 'no-effect' });
});

function flickering(returnsAfter) {
  const app = searchApp();
  const note = app.screen.add(app.main.root, { role: 'image', shown: false });
  app.screen.on.F = () => {
    note.shown = true;
    later(app, 100, () => Object.assign(note, { shown: false }));
    later(app, 200, () => Object.assign(app.counter, { shown: false }));
    if (returnsAfter) later(app, returnsAfter, () => Object.assign(note, { shown: true }));
  };
  return app;
}
const both = { press: 'F', shows: { role: 'image' }, hides: { role: 'text' }, measure: 'm' };

test('effects that never hold at once fail', async (t) => {
  t.like((await pass(t, flickering(), [both])).problem, { code: 'no-effect' });
});

test('effects are timed to when they hold at once', async (t) => {
  const { samples } = await pass(t, flickering(400), [both]);
  t.true(isNear(samples.m[0], 400) && isNear(samples['m.frame'][0], 408), JSON.stringify(samples));
});

test('an effect that has lapsed by the time that a search confirms another does not count', async (t) => {
  const app = searchApp();
  const twin = app.screen.add(app.side.root, { ...field, shown: false });
  const saving = app.screen.add(app.main.root, { role: 'text', name: 'Saving', shown: false });
  app.onOpen = () => Object.assign(twin, { shown: app.openings === 3 });
  app.screen.on.Escape = () => {
    Object.assign(app.field, { shown: false });
    Object.assign(saving, { shown: true });
    later(app, 300, () => Object.assign(saving, { shown: false }));
    if (twin.shown) later(app, 600, () => Object.assign(twin, { shown: false }));
  };
  const steps = [
    { press: 'F', shows: field },
    { press: 'Escape', hides: field, shows: { name: 'Saving' } },
    { idle: '400ms' },
  ];
  t.like((await pass(t, app, steps, 3)).problem, { code: 'no-effect', place: { cycle: 3 } });
});

test('two labels that swap their names have not changed', async (t) => {
  const app = searchApp();
  const other = app.screen.add(app.main.root, { role: 'text', name: 'Other' });
  app.screen.on.F = () => {
    other.name = app.counter.name;
    app.counter.name = 'Other';
  };
  t.like((await pass(t, app, [{ press: 'F', changes: { text: 'Notes' } }])).problem, { code: 'no-effect' });
});

test('a match that is as it was counts, although it is not the first', async (t) => {
  const app = searchApp();
  app.screen.on.F = () => {
    app.screen.add(app.main.root, { role: 'text', name: app.counter.name });
    app.counter.name = 'Notes: 1';
  };
  const steps = [{ press: 'F', changes: { role: 'text', within: { name: 'main' } } }];
  t.like((await pass(t, app, steps)).problem, { code: 'no-effect' });
});

test('a window has not closed if one just like it takes its place', async (t) => {
  const statusWith = async (title) => {
    const app = searchApp();
    const twin = app.screen.window('twin', { title, open: false });
    app.screen.on.W = () => {
      app.side.open = false;
      later(app, 3, () => Object.assign(twin, { open: true }));
    };
    return (await pass(t, app, [{ press: 'W', closes: 'side' }])).status;
  };
  t.deepEqual([await statusWith('side'), await statusWith('next')], ['failed', 'passed']);
});

test('a control that goes just after it was checked needs an effect', async (t) => {
  const statusWith = async (effects) => {
    const app = searchApp();
    const box = app.screen.add(app.main.root, { role: 'checkbox', name: 'Done' });
    app.screen.on.click = () => {
      Object.assign(box, { checked: true, value: 'on' });
      later(app, 50, () => {
        app.main.root.children.pop();
        app.screen.elements.delete(box.ref);
        app.counter.shown = false;
      });
    };
    return (await pass(t, app, [{ check: { name: 'Done' }, ...effects }])).status;
  };
  t.deepEqual([await statusWith({}), await statusWith({ hides: { text: 'Notes' } })], ['blocked', 'passed']);
});
