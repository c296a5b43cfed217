import test from 'ava';
import { withChecksOfLaunch, withFrameChecks } from '../../../dist/rig/compare/checks.js';

const check = (name, status, more) => ({ name, stage: 'timing', status, reason: `${name} ${status}`, ...more });
const after = (known, ...checks) => withChecksOfLaunch(known, { name: 'search', checks }, 'after');

test('whatever a launch has to tell is kept once for its build, at its worst', (t) => {
  const told = [
    check('unheard of', 'passed', { warning: true }),
    check('focus', 'passed', { notMeasured: true }),
    check('alerts', 'passed', { allowed: { because: 'A trial.', line: 2 } }),
  ];
  const first = after([], check('steps', 'passed'), ...told);
  t.deepEqual(after(first, ...told), first);
  t.is(withChecksOfLaunch(first, { name: 'search', checks: told }, 'before').length, 6);
  t.deepEqual(
    after(first, check('unheard of', 'failed'), check('alerts', 'failed')).map(({ reason }) => reason),
    ['focus passed', 'alerts passed', 'unheard of failed', 'alerts failed'],
  );
});

test('missing frames are told once, and not beside the failure that stopped their scenario', (t) => {
  const reason = 'Not measured: "open.frame" in 4 of 4 launches.\nMissing: frames. No display.';
  const ofFrames = after([], check('frames of open.frame', 'passed', { notMeasured: true, reason }));
  const ofLaunch = after(
    [],
    check('frames', 'passed', { notMeasured: true, reason: 'Not measured: frames. No display.' }),
  );
  t.deepEqual(withFrameChecks(ofLaunch, ofFrames), ofFrames);
  const failure = after([], check('frame on line 3', 'failed'));
  t.deepEqual(withFrameChecks(failure, ofFrames), failure);
});
