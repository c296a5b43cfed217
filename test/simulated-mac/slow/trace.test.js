import test from 'ava';
import { checkTraces } from '../../contract/trace.js';
import { simulatedMac } from '../mac.js';

test.serial('each failure has a trace, and with --trace a pass has too', (t) => {
  const mac = simulatedMac(t);
  return checkTraces(t, mac, mac.app, ['--disposable']);
});
