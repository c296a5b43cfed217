import test from 'ava';
import { underAllow, unusedAllowance } from '../../../dist/rig/checks/allow.js';
import { SoftChecks } from '../../../dist/rig/checks/soft-checks.js';
import { fault, notMeasured, shown, undecided, warning } from '../../../dist/rig/checks/verdict.js';
import { parsePlan } from '../../../dist/rig/plan/load.js';

const planWith = (top, own = '') => `app: { path: notes }
allow:
${top.map((entry) => `  - ${entry}`).join('\n')}
scenarios:
  start: { launches: 1, ${own} }
`;
const entriesOf = (...written) => parsePlan(planWith(...written), 'plan.yaml').scenarios[0].allow;

test('a check with no observations has not passed, and nor has one that was asked for and not decided', (t) => {
  t.is(shown('leaks', 'None.', []).status, 'blocked');
  t.is(shown('leaks', 'None.', [0]).status, 'passed');
  t.is(undecided('leaks', true, 'leaks.').status, 'blocked');
  t.like(undecided('leaks', false, 'leaks.'), { status: 'passed', notMeasured: true, warning: undefined });
});

test('an entry accepts only its own check, with its text', (t) => {
  const entries = entriesOf(['{ check: alert, text: Trial ends, because: A trial. }']);
  t.like(underAllow(entries, fault('alerts', 'It says "Trial ends soon".')), {
    status: 'passed',
    allowed: { because: 'A trial.', line: 3 },
    reason: 'It says "Trial ends soon".\nAllowed by the plan: A trial.',
  });
  t.is(underAllow(entries, fault('alerts', 'It says "Disk full".')).status, 'failed');
  t.is(underAllow(entries, fault('exit', 'Trial ends')).status, 'failed');
});

test('upTo accepts no more, no other unit, and no finding without a size', (t) => {
  const entries = entriesOf(['{ check: heap growth, upTo: 50KiB, because: Known. }']);
  const statusOf = (found) => underAllow(entries, { ...fault('heap growth', 'It grows.'), found }).status;
  t.deepEqual(
    [{ value: 51_200, unit: 'B' }, { value: 51_201, unit: 'B' }, { value: 1, unit: 'ms' }, undefined].map(statusOf),
    ['passed', 'failed', 'failed', 'failed'],
  );
});

test("a scenario has its own entries and the plan's", (t) => {
  const entries = entriesOf(
    ['{ check: exit, because: A. }'],
    'allow: { check: open p50 budget, upTo: 0.2s, because: B. }',
  );
  t.like(entries, [{ check: 'open p50 budget', upTo: { value: 200, unit: 'ms' }, line: 5 }, { check: 'exit' }]);
});

test('an accepted finding hides no later one, and a pass hides nothing', (t) => {
  const checks = new SoftChecks(entriesOf(['{ check: alerts, text: /trial/i, because: A trial. }']));
  for (const reason of ['Trial', 'Disk full', 'Trial', 'Other']) checks.record(fault('alerts', reason));
  for (const verdict of [warning('a', 'Advice'), notMeasured('a', 'x'), shown('a', 'Fine', [1])])
    checks.record(verdict);
  t.deepEqual(
    checks.all.map(({ status, reason }) => [status, reason.split('\n')[0]]),
    [
      ['passed', 'Trial'],
      ['failed', 'Disk full'],
      ['passed', 'Advice'],
    ],
  );
});

test('an entry that accepted nothing warns', (t) => {
  const entries = entriesOf(['{ check: exit, because: A. }', '{ check: alerts, because: A. }']);
  const checks = [underAllow(entries, fault('exit', 'It crashed.'))];
  t.is(unusedAllowance(entries[0], checks), undefined);
  t.like(unusedAllowance(entries[1], checks), { status: 'passed', warning: true, place: { line: 4 } });
});

for (const [entry, message] of [
  ['{ check: alerts }', /"because" is missing/],
  ['{ check: steps, because: A. }', /ends its pass/],
  ['{ check: heap growth, upTo: lots, because: A. }', /"lots" is not an amount/],
  ['{ check: alerts, text: "${cycle}", because: A. }', /Variables have no value/],
  ['{ check: alerts, becuase: A. }', /Did you mean "because"/],
])
  test(`${entry} is refused`, (t) => t.throws(() => entriesOf([entry]), { message }));
