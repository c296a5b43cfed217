import test from 'ava';
import { stepAlone } from '../../../dist/rig/plan/step-schema.js';
import { WitnessRule } from '../../../dist/rig/run/witness-rule.js';

const [bare, open, expect, run] = [
  { press: 'X' },
  { press: 'F', shows: { name: 'Search' } },
  { expect: { name: 'Search' } },
  { run: 'true' },
].map(stepAlone);

function after(...steps) {
  const rule = new WitnessRule();
  for (const step of steps) rule.hooksFor(step, undefined);
  return rule;
}

test('an input that nothing witnesses is refused, whatever a plan was checked for', (t) => {
  const refusals = [() => after(bare, expect), () => after(bare, run), () => after(bare).requireNonePending()];
  for (const refusal of refusals)
    t.like(t.throws(refusal, { message: /^Nothing shows that this "press" arrived/ }), {
      status: 'blocked',
      code: 'unwitnessed',
    });
  t.notThrows(() => after(bare, open).requireNonePending());
});
