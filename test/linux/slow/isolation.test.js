import test from 'ava';
import { controlPlan, leftovers, planFor } from '../../support/control.js';
import { asOrdinaryUser } from '../../support/ordinary-user.js';
import { sandbox } from '../../support/sandbox.js';
import { assertPassesAtAnySpeed } from '../../support/speed.js';

test.serial('two runs at once do not meet', async (t) => {
  const box = sandbox(t);
  const runs = await Promise.all([1, 2].map(() => box.run(controlPlan, ['--cycles', '20', '--pass', 'timing'])));
  for (const run of runs) assertPassesAtAnySpeed(t, run);
  t.deepEqual(leftovers(box), []);
});

test.serial('a user who is not root can run it', async (t) => {
  const box = sandbox(t);
  const { app, options } = asOrdinaryUser(box);
  const { code, text } = await box.run(planFor({ path: app, args: ['--stray-child'], count: 5 }), [], options);
  t.is(code, 0, text);
  t.deepEqual(leftovers(box), []);
});
