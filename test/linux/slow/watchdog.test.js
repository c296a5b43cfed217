// A watchdog that is stopped never answers again. The run must end all the same, and take the watchdog with it.
import test from 'ava';
import { leftovers, planFor, processesIn } from '../../support/control.js';
import { withWatchdog } from '../../support/rig-trouble.js';
import { eventually, sandbox } from '../../support/sandbox.js';

const stop = "process.kill(process.pid, 'SIGSTOP')";
// A listener from the start would take messages that the watchdog is not yet ready for.
const onRequest = (key) => `const { emit } = process;
  process.emit = function (name, message, ...rest) {
    if (name === 'message' && '${key}' in message) ${stop};
    return emit.call(this, name, message, ...rest);
  }`;
const passing = 'scenarios: { a: { steps: [{ run: ls }] } }\n';

const moments = {
  'at its start': [stop, /did not start within 30 s/],
  'in a spawn': [onRequest('command'), /did not answer within 10 s/],
  'at the close': [`process.on('disconnect', () => ${stop})`, /did not finish within 30 s/],
};

for (const [moment, [prelude, message]] of Object.entries(moments)) {
  test(`a watchdog that stops ${moment} blocks the run, and is killed`, async (t) => {
    const box = sandbox(t);
    const { code, result, text } = await box.run(passing, [], { entry: withWatchdog(box, prelude) });
    t.deepEqual([code, result.status], [2, 'blocked'], text);
    t.regex(text, message);
    t.deepEqual(leftovers(box), []);
    t.is((await box.command(['report', 'out-1']).done).stderr, '');
  });
}

test('a command whose end a stopped watchdog does not report is not blamed', async (t) => {
  const box = sandbox(t);
  const plan = `scenarios: { a: { steps: [{ run: [sh, -c, 'kill -STOP $PPID'], timeout: 1s }] } }\n`;
  const { code, checks, problem } = await box.run(plan);
  t.deepEqual([code, [...new Set(checks.map(({ status }) => status))]], [2, ['blocked']]);
  t.regex(problem.reason, /watchdog did not answer/);
  t.deepEqual(leftovers(box), []);
});

test("a stopped watchdog's adopted orphans end with it", async (t) => {
  const box = sandbox(t);
  const run = box.start(planFor({ args: ['--stray-child'], count: 100_000 }));
  const named = (pattern) => processesIn(box.root).find(({ command }) => pattern.test(command.join(' ')));
  await eventually('the stray child', () => named(/^apprig-stray-child/));
  process.kill(named(/watchdog\.js/).pid, 'SIGSTOP');
  const { code, result } = await run.done;
  t.deepEqual([code, result.status], [2, 'blocked']);
  t.deepEqual(leftovers(box), []);
});

test("the watchdog's trouble does not hide an earlier failure", async (t) => {
  const box = sandbox(t);
  const entry = withWatchdog(box, "process.on('disconnect', () => process.exit(9))");
  const { code, result, problem } = await box.run('scenarios: { a: { steps: [{ run: "false" }] } }\n', [], { entry });
  t.deepEqual([code, problem.status, result.cleanup.status], [1, 'failed', 'blocked']);
});
