import test from 'ava';
import fc from 'fast-check';
import { parse } from 'yaml';
import { keyEventOf } from '../../../dist/drivers/linux/x11/key-events.js';
import { expand } from '../../../dist/rig/model/text.js';
import { parsePlan } from '../../../dist/rig/plan/load.js';
import { inferSteps } from '../../../dist/rig/record/infer.js';
import { startOf } from '../../../dist/rig/record/start.js';
import { writePlan, writeScript } from '../../../dist/rig/record/write.js';
import { Story } from '../../support/story.js';

const start = { plan: { app: { path: 'app' } }, scenario: {} };
const planOf = (story) => writePlan(start, inferSteps(story.recording), 'schema.json');
const stepsOf = (story) => parse(planOf(story)).scenarios.recorded.steps;
const named = (role, name) => ({ role, name });
const query = { role: 'textfield', name: 'Query', editable: true, focused: true, value: '' };
const into = named('textfield', 'Query');
const status = (name) => ({ status: named('text', name) });

test('keys fold into the text that the field came to hold, and the click into it is dropped', (t) => {
  const story = new Story({ query: { ...query, focused: false } }).click('query').sees({ query });
  story
    .type('ot')
    .press('Backspace')
    .press('Left')
    .type('c')
    .sees({ query: { ...query, value: 'co' } });
  t.deepEqual(stepsOf(story), [{ type: 'co', into }]);
});

test('text that is added to what a field held is appended', (t) => {
  const story = new Story({ query: { ...query, value: 'a' } }).type('bc').sees({ query: { ...query, value: 'abc' } });
  t.deepEqual(stepsOf(story), [{ type: 'bc', into, append: true }]);
});

test('a shortcut gets its effect when the person types ahead', (t) => {
  const story = new Story({})
    .press('f', 'Mod')
    .type('abc')
    .sees({ query: { ...query, value: 'abc' } });
  t.deepEqual(stepsOf(story), [
    { press: 'Mod+F', shows: into },
    { type: 'abc', into },
  ]);
});

test('a text that Return takes away at once is still typed', (t) => {
  const story = new Story({ query })
    .type('milk')
    .press('Return')
    .sees({ item: named('listitem', 'milk') });
  t.deepEqual(stepsOf(story), [
    { type: 'milk', into },
    { press: 'Return', shows: named('listitem', 'milk') },
  ]);
});

test('keys that the app turns into another text are sent as they were, and Return with no new line is a key', (t) => {
  const display = { ...query, role: 'textarea' };
  const story = new Story({ display }).type('2*3').sees({ display: { ...display, value: '2×3' } });
  story.press('Return').sees({ display: { ...display, value: '6' } });
  t.deepEqual(stepsOf(story), [
    { type: '2*3', shows: { ...named('textarea', 'Query'), value: '2×3' } },
    { press: 'Return', shows: { ...named('textarea', 'Query'), value: '6' } },
  ]);
});

test("the app's answer is not taken for what was typed, when Return comes before the field is read", (t) => {
  const story = new Story({ query }).type('2*3').press('Return');
  t.deepEqual(stepsOf(story.sees({ query: { ...query, value: '6' } })), [
    { type: '2*3', changes: into },
    { press: 'Return', shows: { ...into, value: '6' } },
  ]);
});

test('a letter that chooses from a menu is a key, also beside a field', (t) => {
  const menu = { menu: named('menu', 'Help'), about: { ...named('menuitem', 'About'), parent: 'menu' } };
  const story = new Story({ query })
    .press('h', 'Alt')
    .sees(menu)
    .type('a')
    .opens('About')
    .sees({ menu: null, about: null });
  t.deepEqual(stepsOf(story)[1], { press: 'A', opens: 'about' });
});

const key = { role: 'password', name: 'Key', editable: true, value: '' };
const filledIn = {
  query: { ...query, focused: false, value: 'ann' },
  key: { ...key, focused: true, value: '••••••••' },
};

test('a password that is typed straight after the name is not recorded', (t) => {
  const story = new Story({ query, key }).type('ann').press('Tab').type('annie123').sees(filledIn);
  t.deepEqual(stepsOf(story), [
    { type: 'ann', into },
    { type: '${vars.password}', into: named('password', 'Key') },
  ]);
});

test('a password is not recorded when its dialog goes before it is read again, or it is revealed', (t) => {
  const gone = new Story({ query, key }).type('ann').sees({ query: { ...query, value: 'ann' } });
  gone
    .press('Tab')
    .type('annie123')
    .press('Return')
    .sees({ query: null, key: null, ...status('Hello') });
  const revealed = new Story({ key: { ...key, focused: true } })
    .press('r', 'Mod')
    .sees({ key: { ...query, name: 'Key' } });
  revealed.type('annie123').sees({ key: { ...query, name: 'Key', value: 'annie123' } });
  for (const story of [gone, revealed]) {
    t.notRegex(planOf(story), /nie1/);
    t.regex(planOf(story), /password/);
  }
});

test('a password is not recorded from a console, a field that shows its last character, or one that is swapped', (t) => {
  const holding = (value) => ({ query: { ...query, value } });
  const masked = { ...key, name: '', focused: true };
  const plain = { ...query, name: '' };
  const stories = [
    new Story(holding('Password: ')).type('hunter2').sees(holding('Password: *******')),
    new Story(holding('Password: ')).type('hunter2').press('Return').sees(holding('Password: \nWelcome')),
    new Story({ query }).type('hunter2').sees(holding('••••••2')),
    new Story({ masked, show: named('button', 'Show') })
      .type('hunter')
      .sees({ masked: { ...masked, value: '••••••' } })
      .click('show')
      .sees({ masked: null, plain: { ...plain, value: 'hunter' } })
      .type('2')
      .sees({ plain: { ...plain, value: 'hunter2' } }),
  ];
  for (const story of stories) t.notRegex(planOf(story), /unter/);
});

test('text that the app does not show is not recorded, and text that it shows is', (t) => {
  const hidden = new Story(status('$')).type('hunter2').sees({}).press('Return').sees(status('#'));
  t.regex(planOf(hidden), /may be a password/);
  t.notRegex(planOf(hidden), /unter/);
  t.deepEqual(stepsOf(new Story(status('0')).type('12').sees(status('12'))), [
    { type: '12', shows: named('text', '12') },
  ]);
});

test('a password whose keys the system withholds is seen by its field', (t) => {
  const story = new Story({ key: { ...key, focused: true } }).sees({}).sees({ key: filledIn.key });
  t.deepEqual(stepsOf(story), [{ type: '${vars.password}', into: named('password', 'Key') }]);
});

test('an input without an effect is marked as not checked, and at the end is left out', (t) => {
  const story = new Story(status('a')).press('F1').sees({}).press('F2').sees(status('b')).press('F3').sees({});
  t.deepEqual(
    inferSteps(story.recording).steps.map((step) => step.status),
    ['unchecked', 'checked', 'left out'],
  );
  t.regex(planOf(story), /# Not checked.*\n +- press: F1\n.*# Left out.*\n +# - press: F3\n$/s);
});

test('a clock, and a text that changes by itself, are no effect', (t) => {
  const at = (second) => ({ clock: named('text', `10:0${second}`), ...status(`Up ${second}`) });
  const story = new Story(at(0)).sees(status('Up 1')).press('F1').sees(at(2));
  t.deepEqual(
    inferSteps(story.recording).steps.map((step) => step.status),
    ['left out'],
  );
});

test('what showed elsewhere before is no effect', (t) => {
  const story = new Story({ first: named('text', 'Saved') }).press('s', 'Mod').sees({ second: named('text', 'Saved') });
  t.deepEqual(stepsOf(story), [{ press: 'Mod+S', shows: { ...named('text', 'Saved'), nth: 2 } }]);
});

test('twins are told apart by their id, their container, or else their number', (t) => {
  const button = named('button', 'Remove');
  const clicked = (elements) => stepsOf(new Story({ a: button, ...elements }).click('b').sees(status('Done')))[0].click;
  t.deepEqual(clicked({ b: { ...button, id: 'second' } }), { role: 'button', id: 'second' });
  t.deepEqual(clicked({ row: named('row', 'Milk'), b: { ...button, parent: 'row' } }), {
    ...button,
    within: named('row', 'Milk'),
  });
  t.deepEqual(clicked({ b: button }), { ...button, nth: 2 });
});

test('a checkbox is unchecked, and a slow effect gets a longer time-out', (t) => {
  const sync = { ...named('checkbox', 'Sync'), checked: true };
  const story = new Story({ sync }).click('sync').sees({ sync: { ...sync, checked: false } });
  story.press('F5').sees({}).sees({}).sees({}).sees({}).sees(status('Done'));
  t.deepEqual(stepsOf(story), [
    { uncheck: named('checkbox', 'Sync') },
    { press: 'F5', shows: named('text', 'Done'), timeout: '9s' },
  ]);
});

test('a menu bar that is in no window gives a menu path', (t) => {
  const entries = { bar: { role: 'menubar' }, file: { ...named('menuitem', 'File'), parent: 'bar' } };
  const open = { menu: { role: 'menu', parent: 'file' }, item: { ...named('menuitem', 'Export…'), parent: 'menu' } };
  const story = new Story(entries)
    .click('file')
    .sees(open)
    .click('item')
    .opens('Export')
    .sees({ menu: null, item: null });
  for (const [index, snapshot] of story.recording.snapshots.entries()) {
    snapshot.menuBar = snapshot.elements.filter(({ ref }) => ref in entries || ref in open);
    snapshot.elements = snapshot.elements.filter((element) => !snapshot.menuBar.includes(element));
    const [main, ...others] = snapshot.windows;
    const popup = { id: 'popup', title: '', transient: true, bounds: main.bounds };
    snapshot.windows = [{ ...main, bounds: { ...main.bounds, x: 2000 } }, ...others, ...(index === 1 ? [popup] : [])];
  }
  t.deepEqual(stepsOf(story), [{ menu: ['File', 'Export'], opens: 'export' }]);
});

test('the fresh home is written as its variable', (t) => {
  const story = new Story({}).press('s', 'Mod').sees(status('Saved /tmp/home.1/a'));
  t.is(stepsOf(story)[0].shows.name, 'Saved ${home}/a');
});

test('a long text is not cut within the home', (t) => {
  const lead = 'x'.repeat(72);
  const story = new Story(status('a')).press('F1').sees(status(`${lead} /tmp/home.1/notes/today`));
  t.is(stepsOf(story)[0].shows.name, `/^${lead} \${home}/notes/`);
});

test('any text stays text in a plan and in a script', async (t) => {
  const parts = fc.constantFrom(
    '${',
    '}',
    '$',
    '/',
    '"',
    "'",
    '`',
    '\\',
    '\n',
    '\u2028',
    '#',
    ': ',
    'a',
    '1.10',
    'é',
    '*/',
  );
  const texts = fc.array(parts, { minLength: 2, maxLength: 8 }).map((all) => all.join(''));
  const property = fc.asyncProperty(texts, async (text) => {
    const story = new Story({ query }).type(text).sees({ query: { ...query, value: text } });
    story
      .press('F1')
      .sees(status(`${text}.`))
      .click('status')
      .sees({});
    const inferred = inferSteps(story.recording);
    const { vars = {}, steps } = parse(planOf(story)).scenarios.recorded;
    t.is(expand(steps[0].type, { 'vars.text': vars.text }), text);
    t.is(parsePlan(planOf(story), 'plan.yaml').scenarios[0].steps.length, 2);

    const source = writeScript(start, inferred).replace(/^import .*/, 'const definePlan = (plan) => plan;');
    const { default: plan } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const calls = [];
    await plan.scenarios.recorded.steps(
      new Proxy({}, { get: (_, action) => (value, keys) => calls.push({ [action]: value, ...keys }) }),
    );
    t.deepEqual(calls, steps);
  });
  await fc.assert(property, { numRuns: 100 });
});

test('whatever a person does, the plan is valid', (t) => {
  const forms = [query, key, named('button', 'Go'), named('menuitem', 'Cut'), { role: 'group' }, { role: 'combobox' }];
  const element = fc.tuple(
    fc.constantFrom(...forms),
    fc.constantFrom({}, { value: 'ab' }, { checked: true }, { focused: false }),
  );
  const ref = fc.constantFrom('a', 'b', 'c');
  const acts = fc.oneof(
    fc.tuple(fc.constant('sees'), fc.dictionary(ref, fc.option(element.map(([one, more]) => ({ ...one, ...more }))))),
    fc.tuple(fc.constant('type'), fc.constantFrom('a', 'ab', ' ', '+')),
    fc.tuple(fc.constant('press'), fc.constantFrom('Tab', 'Return', 'Backspace', '-'), fc.constantFrom('Mod', 'Shift')),
    fc.tuple(fc.constantFrom('click', 'scroll'), ref),
    fc.tuple(fc.constant('drag'), ref, ref),
    fc.tuple(fc.constant('opens'), fc.constantFrom('', 'Main', 'True')),
  );
  const property = fc.property(fc.array(acts, { maxLength: 20, size: 'max' }), (all) => {
    const story = new Story({});
    for (const [act, ...values] of all) story[act](...values);
    story.sees({}).press('F1').sees(status('The end'));
    t.notThrows(() => parsePlan(planOf(story), 'plan.yaml'), planOf(story));
  });
  fc.assert(property, { numRuns: 300 });
});

test("a plan's launch and setup are copied as they were typed", (t) => {
  const source = `app: { path: app, args: [1.10, 007], defaults: { Scale: 1.50 } }
windows: { main: &main { title: Notes }, other: { <<: *main } }
scenarios: { one: { cycles: 9, setup: [{ expect: { window: main } }], steps: [{ idle: 1s }] } }`;
  const plan = parsePlan(source, 'plan.yaml');
  t.deepEqual(startOf(plan, plan.scenarios[0]), {
    plan: {
      app: { path: 'app', args: ['1.10', '007'], defaults: { Scale: 1.5 } },
      windows: { main: { title: 'Notes' }, other: { title: 'Notes' } },
    },
    scenario: { setup: [{ expect: { window: 'main' } }] },
  });
});

test('a key of X11 gives its text by its level, and a modifier has none', (t) => {
  const [q, deadAcute, keypadOne] = [[0x71, 0x51, 0x71, 0x51, 0x40], [0xfe51], [0xff9c, 0xffb1]];
  t.deepEqual(
    [0, 1, 2, 3, 128, 4].map((state) => keyEventOf(q, state).text),
    ['q', 'Q', 'Q', 'q', '@', undefined],
  );
  t.deepEqual(keyEventOf(q, 5), { kind: 'key', key: { character: 'q' }, modifiers: ['Mod', 'Shift'] });
  t.deepEqual([keyEventOf(deadAcute, 0).text, keyEventOf(keypadOne, 16).text], ['', '1']);
  t.deepEqual(keyEventOf([0xffe1], 0), { kind: 'key', key: { modifier: 'Shift' }, modifiers: [] });
});
