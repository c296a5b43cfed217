import test from 'ava';
import { simulatedMac } from '../mac.js';

test('a Mac runs one pass at a time whatever --jobs says, and says so', async (t) => {
  const scenario = ['variants: { one: {}, two: {} }'];
  const { code, text, metrics } = await simulatedMac(t).runPlan({ scenario }, ['--disposable', '--jobs', '2']);
  t.is(code, 0, text);
  t.regex(text, /~ A Mac has one desktop, so its passes run one at a time/);
  t.deepEqual([...new Set(metrics.timings.map(({ disturbed }) => disturbed))], [undefined]);
});
