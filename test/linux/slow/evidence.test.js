import test from 'ava';
import { cycles, impatient, planFor, searchField } from '../../support/control.js';
import { sandbox } from '../../support/sandbox.js';

const [field, document] = ['{ role: textfield }', '{ role: textarea }'];
const toggleFoo = [
  `{ type: foo, into: ${field}, shows: { value: foo } }`,
  `{ type: bar, into: ${field}, hides: { value: foo } }`,
];
const inMousepad = (steps) =>
  planFor({ path: 'mousepad', steps: [`{ press: Mod+F, shows: ${field} }`, ...impatient(steps)] });

const remembered = {
  'an effect that another element had made true': [
    [
      ...toggleFoo,
      ...toggleFoo,
      ...toggleFoo,
      `{ type: foo, into: ${document} }`,
      '{ press: F9, shows: { value: foo } }',
    ],
    /^F9 is to show .*, but that was showing before/,
  ],
  'an element that went while another stayed': [
    [...toggleFoo, ...toggleFoo, toggleFoo[0], `{ type: foo, into: ${document} }`, toggleFoo[1]],
    /did not hide/,
  ],
  'a target that has gained a rival': [
    [
      `{ press: Escape, hides: ${field} }`,
      '{ repeat: 3, steps: [{ type: a, into: { editable: true } }] }',
      `{ press: Mod+F, shows: ${field} }`,
      '{ type: b, into: { editable: true } }',
    ],
    /It matches 2/,
  ],
};

for (const [name, [steps, reason]] of Object.entries(remembered)) {
  test.serial(`what was seen in other steps does not pass ${name}`, async (t) => {
    const { problem, text } = await sandbox(t).run(inMousepad(steps));
    t.is(problem?.place.step, String(steps.length + 1), text);
    t.regex(problem.reason, reason);
  });
}

test.serial('a resize does not pass on a frozen app, or under its least size', async (t) => {
  const box = sandbox(t);
  const frozen = await box.run(
    planFor({ args: ['--freeze=1'], steps: impatient(['{ press: Mod+K }', '{ resize: 700x400 }']) }),
  );
  t.is(frozen.code, 1, frozen.text);
  t.regex(
    (await box.run(planFor({ steps: ['{ resize: 3x3 }'] }))).problem.reason,
    /"Control" must be at least \d+×\d+/,
  );
});

test.serial('emptying an empty field takes no sample, and retyping changes nothing', async (t) => {
  const box = sandbox(t);
  const steps = [cycles.search[0], `{ type: "", into: ${searchField}, measure: clear }`];
  const { problem } = await box.run(planFor({ steps, scenario: ['budgets: { clear: { p50: 1s } }'] }));
  t.is(problem.reason, '"clear" has 0 samples, too few for a p50.');
  const retyped = await box.run(
    planFor({
      steps: impatient([
        cycles.search[0],
        '{ type: foo }',
        `{ type: foo, into: ${searchField}, changes: ${searchField} }`,
      ]),
    }),
  );
  t.regex(retyped.problem.reason, /did not change/);
});

test.serial("the plan's env is redacted as the app got it", async (t) => {
  const steps = impatient([
    cycles.search[0],
    '{ type: s3cr3t-zz-abcdefgh hunter2 }',
    '{ expect: { role: textfield, value: x } }',
  ]);
  const plan = planFor({
    steps,
    app: ['env: { TOKEN: "s3cr3t-${vars.k}-abcdefgh", PIN: hunter2 }'],
    scenario: ['vars: { k: zz }'],
  });
  t.regex((await sandbox(t).run(plan)).problem.reason, /value: "<TOKEN> <PIN>"/);
});
