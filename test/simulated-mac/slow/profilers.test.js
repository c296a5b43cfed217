import { readFileSync } from 'node:fs';
import test from 'ava';
import { cycles } from '../../support/control.js';
import { simulatedMac } from '../mac.js';

const signposts = '{ name: signposts, intervals: [{ name: PanelOpen, subsystem: dev.apprig.control }] }';

const record = (mac, profilers, more = [], flags = []) =>
  mac.runPlan(
    {
      args: ['--slow-open=15'],
      count: 20,
      steps: cycles.panel,
      scenario: ['warmup: 2', `profilers: [${profilers}]`, ...more],
    },
    ['--disposable', ...flags],
  );

test.serial('each profiler gives exactly the figures of its trace', async (t) => {
  const mac = simulatedMac(t, 'owner-records-too');
  const all = [
    'cpu',
    signposts,
    'hitches',
    '{ name: hangs, limit: 400ms }',
    'swiftui',
    'allocations',
    '{ template: File Activity, table: fs-syscall, cycles: 4 }',
  ];
  const { code, text, out, metrics, checks, environment } = await record(mac, all, [
    'budgets: { PanelOpen: { p95: 19ms } }',
  ]);
  t.is(code, 0, text);
  const [cpu, , hitches, hangs, swiftui, allocations, custom] = metrics.profiles;
  t.like(cpu, {
    cycles: 20,
    rows: 80,
    cpu: {
      totalWeight: 80e6,
      functions: [
        { name: 'hot', self: 60e6 },
        { name: 'draw', self: 20e6 },
        { name: 'main', self: 0, total: 80e6 },
      ],
    },
  });
  t.deepEqual(readFileSync(`${out}/${cpu.cpu.stacks}`, 'utf8').split('\n').sort(), [
    '',
    'main;draw 20000000',
    'main;hot 60000000',
  ]);
  t.like(metrics.timings.at(-1), { name: 'PanelOpen', p50: 10, p95: 19, max: 20, complete: true });
  t.like(hitches, { cycles: 10, hitches: { count: 2, totalMs: 0.4, maxMs: 0.3 } });
  t.is(hitches.hitches.ratio, 0.4 / hitches.hitches.seconds);
  t.deepEqual(hangs.hangsMs, [80, 340]);
  t.deepEqual(swiftui.views, [{ name: 'Row', count: 10, totalMs: 20 }]);
  t.is(allocations.persistentBytes, 4096);
  t.like(custom, { profiler: 'fs-syscall', rows: 4 });
  t.like(
    checks.find(({ name }) => name === 'PanelOpen p95 budget'),
    { status: 'passed', stage: 'signposts' },
  );
  t.is(environment.tools.xctrace, '26.0 (17C529)');
  t.is(mac.lines('interrupts').length, all.length);
  t.deepEqual([mac.filesIn('user-temp'), mac.leftovers()], [['instrumentsOWNER.ktrace'], []]);
});

test.serial('no hitch or hang passes when the same trace shows the app', async (t) => {
  const mac = simulatedMac(t, 'no-hitches', 'no-potential-hangs');
  const { code, checks } = await record(mac, ['hitches', 'hangs']);
  t.is(code, 0);
  const recording = (all) => all.find(({ name, stage }) => name === 'recording' && stage === 'hitches');
  t.falsy(recording(checks).warning);
  t.regex(checks.find(({ name }) => name === 'hitch-time ratio').reason, /is 0 ms\/s.*no hitch/);
  t.regex(checks.find(({ name }) => name === 'hangs').reason, /no hang over 250 ms.*100 ms was not checked/);
});

test.serial('a hang limit of the plan that no trace can show, and a refused attach, are blocked', async (t) => {
  const { problem } = await record(simulatedMac(t, 'no-potential-hangs'), ['{ name: hangs, limit: 120ms, cycles: 1 }']);
  t.deepEqual([problem.status, problem.reason.endsWith('Raise "limit" to 250 ms.')], ['blocked', true]);
  const refused = await record(simulatedMac(t, 'no-authorization'), ['cpu']);
  t.is(refused.code, 2);
  t.regex(refused.problem.reason, /DevToolsSecurity/);
  const restricted = await record(simulatedMac(t, 'restricted'), ['allocations'], [], ['--pass', 'allocations']);
  t.is(restricted.code, 2);
  t.regex(restricted.problem.reason, /System Integrity Protection.*app\.copy/);
});

test.serial("where xctrace must be told a signpost's subsystem, it is", async (t) => {
  const mac = simulatedMac(t, 'xcode-27');
  const { code, text } = await record(mac, [signposts], [], ['--pass', 'signposts']);
  t.is(code, 0, text);
});

test.serial(
  'a file that a service writes for the recorder counts towards the disk budget, and is not removed',
  async (t) => {
    const mac = simulatedMac(t, 'service-writes');
    const { problem } = await record(mac, ['{ name: cpu, disk: 2MiB }'], [], ['--pass', 'cpu']);
    t.regex(problem.reason, /over its disk budget/);
    t.deepEqual(mac.filesIn('user-temp'), ['instrumentsSERVICE.ktrace']);
  },
);

const quick = (name) => `{ name: cpu, deadlines: { ${name}: 2s } }`;

const failures = [
  [
    'never-ready',
    quick('start'),
    /^xctrace did not start recording within 2 s\. The recorder hung, not the app\. It was in semaphore_wait_trap < main/,
  ],
  ['stubborn', quick('save'), /^xctrace did not save its recording within 2 s\. The recorder hung, not the app/],
  ['export-hangs', quick('export'), /^xctrace did not export contents within 2 s/],
  ['dies', 'cpu', /^xctrace was ended by SIGKILL before it was told to stop/],
  ['kperf-locked', 'cpu', /could not lock kperf/],
  ['huge', '{ name: cpu, disk: 2MiB }', /over its disk budget of 2 MiB/],
  ['exits-2', 'cpu', /^xctrace exited with status 2/],
  ['no-swiftui-data', 'swiftui', /Trace file had no SwiftUI data/],
  ['no-bundle', 'cpu', /but there is none/],
  ['zero-duration', 'cpu', /zero duration/],
  ['other-target', 'allocations', /^The trace is of process 1,/],
  ['no-table', 'cpu', /^The trace has no time-profile table/],
  ['no-rows', 'cpu', /^The time-profile table has no row for the app/],
  ['unlisted-hitches-updates no-hitches', 'hitches', /nothing else in the trace shows that the app drew a frame/],
  ['no-rows', 'hangs', /nothing else in the trace shows that the app was recorded/],
  ['no-frames', 'hitches', /nothing else in the trace shows that the app drew a frame/],
  ['short-trace', 'hangs', /^The recording holds 50 ms, but the cycles took/],
  ['windowed', 'hangs', /^The trace keeps only the end of its run/],
  ['loses-events', signposts, /messages lost/],
  ['no-stacks', 'cpu', /^No sample has a stack/],
  ['export-crashes', 'cpu', /^xctrace export was ended by SIGBUS/],
  ['export-cut', 'cpu', /cut off/],
  ['half-the-signposts', signposts, /^PanelOpen: 10 of 20 intervals/],
  [
    'as-recorded',
    '{ name: hitches, ratio: 0.001 ms/s }',
    /^The hitch-time ratio is [\d.]+ ms\/s, over its budget of 0\.001 ms\/s \(2 hitches/,
  ],
  ['as-recorded', 'hangs', /^The app had 1 hang over 100 ms: 340 ms/],
];

for (const [knob, profiler, reason] of failures) {
  test.serial(`${knob} fails ${profiler}, and leaves nothing`, async (t) => {
    const mac = simulatedMac(t, ...knob.split(' '));
    const [, pass] = /^(?:{ name: )?(\w+)/.exec(profiler);
    const { code, problem, text, result } = await record(mac, [profiler], [], ['--pass', pass]);
    t.is(code, 1, text);
    t.regex(problem.reason, reason);
    t.true(mac.lines('interrupts').length <= 1);
    t.deepEqual(
      [result.cleanup.status, mac.leftovers(), mac.filesIn('out-1').filter((name) => name.includes('partial'))],
      ['passed', [], []],
    );
    // One that died at once may not have been seen to hold its file, which is then not proven to be ours.
    if (knob !== 'dies') t.deepEqual(mac.filesIn('user-temp'), []);
  });
}

test.serial('no Xcode, or a signpost name in two subsystems, is blocked', async (t) => {
  const mac = simulatedMac(t);
  t.like((await record(mac, ['{ name: signposts, intervals: PanelOpen }'])).problem, {
    status: 'blocked',
    name: 'PanelOpen signposts',
  });
  mac.turnOn('no-xcode');
  const { code, problem } = await record(mac, ['cpu']);
  t.is(code, 2);
  t.regex(problem.reason, /needs the whole of Xcode/);
});
