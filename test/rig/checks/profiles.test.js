import test from 'ava';
import { unrecordedHelpers } from '../../../dist/rig/checks/profiles.js';

test('a helper that a recording lacks is not measured', (t) => {
  const lacking = (...names) => unrecordedHelpers({ unrecorded: { names, why: 'it came late' } });
  t.deepEqual(lacking(), []);
  t.like(lacking('renderer'), [
    { notMeasured: true, warning: undefined, reason: 'Not measured: the CPU time of renderer, since it came late.' },
  ]);
});
