import { readFileSync } from 'node:fs';
import test from 'ava';
import { parseFolded, weightOf } from '../../../dist/rig/model/stacks.js';
import { leftovers, processesIn } from '../../support/control.js';
import { asOrdinaryUser } from '../../support/ordinary-user.js';
import { eventually, sandbox } from '../../support/sandbox.js';
import { mayRecord, plan, recordingTest, remedy, withPerf } from '../perf.js';

recordingTest(
  'a recording unwinds through libraries without frame pointers, has each process, and says what lacks symbols',
  async (t) => {
    const { code, text, metrics, out } = await sandbox(t).run(plan({ args: ['--helper-hot=5'] }), ['--pass', 'cpu']);
    t.is(code, 0, text);
    const { stacks, totalWeight, processes } = metrics.profiles[0].cpu;
    const folded = [...parseFolded(readFileSync(`${out}/${stacks}`, 'utf8'))];
    const weightWhere = (pattern) => weightOf(new Map(folded.filter(([stack]) => pattern.test(stack))));
    t.true(weightWhere(/;main;/) >= 0.9 * totalWeight, `${weightWhere(/;main;/)} of ${totalWeight}`);
    t.true(weightWhere(/^control \(helper\);.*;planted_hot_function/) > 0);
    t.deepEqual(processes.map(({ process }) => process).sort(), ['control', 'control (helper)']);
    t.regex(text, /Time in code without symbols: lib.*find-dbgsym-packages/);
  },
);

recordingTest('an empty recording fails', async (t) => {
  const box = sandbox(t);
  // An event that never fires leaves a valid file without a sample.
  const never = 'for word; do shift; [ "$word" = cpu-clock:u ] && word=alignment-faults:u; set -- "$@" "$word"; done';
  const { code, problem } = await box.run(plan(), ['--pass', 'cpu'], withPerf(box, never));
  t.is(code, 1);
  t.regex(problem.reason, /no sample of the app|has no samples/);
});

recordingTest('perf starts again when it gives up as it attaches, but not for ever', async (t) => {
  const box = sandbox(t);
  const givingUp = (times) => {
    const tries = box.path(`tries-${times}`);
    const start = `echo >> ${tries}; [ $(wc -l < ${tries}) -le ${times} ] && for last; do :; done && echo part > "$last" && exit 255`;
    return box.run(plan(), ['--pass', 'cpu'], withPerf(box, `if [ "$1" = record ]; then ${start}; fi`));
  };
  const twice = await givingUp(2);
  t.is(twice.code, 0, twice.text);
  t.is(box.filesIn('out-1').filter((name) => name.includes('.data')).length, 1);
  const always = await givingUp(1000);
  t.is(always.code, 1);
  t.regex(always.problem.reason, /^perf exited with status 255/);
});

recordingTest('a killed recording fails at once, and leaves no part of itself', async (t) => {
  const box = sandbox(t);
  const run = box.start(plan({ count: 100_000 }), ['--pass', 'cpu']);
  const recorder = await eventually('perf', () => processesIn(box.root).find(({ command }) => command[1] === 'record'));
  process.kill(recorder.pid, 'SIGKILL');
  const { code, problem } = await run.done;
  t.is(code, 1);
  t.like(problem, { name: 'recording', stage: 'cpu' });
  t.regex(problem.reason, /^perf was ended by SIGKILL/);
  t.deepEqual([leftovers(box), box.filesIn('out-1').filter((name) => name.endsWith('.data'))], [[], []]);
});

test.serial('without root it records if the kernel allows that, and is blocked with the remedy if not', async (t) => {
  const box = sandbox(t);
  const { app, options } = asOrdinaryUser(box);
  const { code, text } = await box.run(plan({ path: app }), ['--pass', 'cpu'], options);
  t.is(code, mayRecord({ uid: options.uid, gid: options.gid }) ? 0 : 2, text);
  t.regex(text, code === 0 ? /planted_hot_function/ : remedy);
});

test.serial('a refusal by the kernel is blocked, with the remedy', async (t) => {
  const box = sandbox(t);
  const refuse =
    '[ "$1" = record ] && echo "Consider adjusting /proc/sys/kernel/perf_event_paranoid setting" >&2 && exit 255';
  const { code, problem } = await box.run(plan(), ['--pass', 'cpu'], withPerf(box, refuse));
  t.is(code, 2);
  t.regex(problem.reason, remedy);
});

test.serial('a profiler that Linux lacks is blocked, unless the plan limits it to macOS', async (t) => {
  const box = sandbox(t);
  t.like((await box.run(plan({ count: 1, scenario: ['profilers: [hitches]'] }))).problem, {
    status: 'blocked',
    stage: 'hitches',
  });
  const { code, result } = await box.run(
    plan({ count: 1, scenario: ['profilers: [{ name: hitches, platform: macos }]'] }),
  );
  t.is(code, 0);
  t.deepEqual(result.leftOut, [{ scenario: 'test', what: 'hitches pass', reason: 'not for linux' }]);
});
