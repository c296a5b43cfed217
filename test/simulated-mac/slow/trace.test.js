import test from 'ava';
import { checkTraces, readTrace } from '../../contract/trace.js';
import { panelService, simulatedMac } from '../mac.js';

test.serial('each failure has a trace, and with --trace a pass has too', (t) => {
  const mac = simulatedMac(t);
  return checkTraces(t, mac, mac.app, ['--disposable']);
});

test.serial("a trace has no picture and no element of a panel that shows the user's files", async (t) => {
  const mac = simulatedMac(t);
  mac.installService(panelService);
  const steps = ['{ menu: File > Open, opens: files }', '{ expect: { name: Missing }, timeout: 200ms }'];
  const { out, problem } = await mac.run(
    mac.plan({ steps }).replace('windows:\n', 'windows:\n  files: { title: Open }\n'),
  );
  const trace = readTrace(out, problem.trace);
  t.like(trace.tree.windows[0], { title: 'Open', why: "It shows the user's files, so it is not read." });
  t.regex(trace.steps[1].after.why, /Open or Save panel/);
  t.notRegex(JSON.stringify(trace), /File name|Cancel|\.png/);
  t.deepEqual(
    mac.filesIn('out-1/evidence').filter((name) => /trace.*png$/.test(name)),
    [],
  );
});
