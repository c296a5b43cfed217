import test from 'ava';
import fc from 'fast-check';
import { activityBetween } from '../../../dist/rig/checks/activity.js';
import { growingSites } from '../../../dist/rig/checks/allocation-sites.js';
import { judgeFootprint } from '../../../dist/rig/checks/totals.js';
import { helperName } from '../../../dist/rig/model/process-names.js';

const MiB = 1024 ** 2;

/** `valueAt` gives mebibytes. */
function verdict(valueAt, { limit, cycles = 100 } = {}) {
  const samples = Array.from({ length: cycles }, (_, cycle) => ({ cycle, value: MiB * (100 + valueAt(cycle)) }));
  const growth = { samples, baseline: samples[0].value, final: samples.at(-1).value };
  const { status, warning, reason } = judgeFootprint({ growth, parts: [] }, limit, cycles);
  return { outcome: warning ? 'warning' : status, reason, detectable: growth.detectable };
}

const teeth = fc.record({
  period: fc.integer({ min: 3, max: 70 }),
  phase: fc.nat(70),
  height: fc.integer({ min: 1, max: 80 }),
});
const garbageOf =
  ({ period, phase, height }) =>
  (cycle) =>
    (height * ((cycle + phase) % period)) / period;
const holds = (t, ...property) => t.notThrows(() => fc.assert(fc.property(...property), { seed: 7, numRuns: 300 }));

test('garbage that is collected at least once never fails', (t) => {
  holds(t, teeth, (shape) => verdict(garbageOf(shape), { limit: 64 * 1024 }).outcome !== 'failed');
});

test('garbage never lets a leak of twice the limit pass', (t) => {
  holds(
    t,
    teeth,
    (shape) => verdict((cycle) => garbageOf(shape)(cycle) + cycle / 2, { limit: MiB / 4 }).outcome !== 'passed',
  );
});

test('with a collection in each stretch, a small leak shows under large teeth', (t) => {
  const garbage = garbageOf({ period: 8, phase: 3, height: 50 });
  t.is(verdict(garbage, { limit: 64 * 1024, cycles: 97 }).outcome, 'passed');
  t.is(verdict((cycle) => garbage(cycle) + cycle / 10, { limit: 64 * 1024 }).outcome, 'failed');
});

test('too few cycles warn and say how many would do, and block only a written limit', (t) => {
  const garbage = garbageOf({ period: 60, phase: 0, height: 80 });
  t.like(verdict(garbage), { outcome: 'warning' });
  const { outcome, reason } = verdict(garbage, { limit: 64 * 1024 });
  t.is(outcome, 'blocked');
  const needed = Number(/To decide, run about ([\d,]+) cycles/.exec(reason)[1].replace(',', ''));
  t.is(verdict(garbage, { limit: 64 * 1024, cycles: needed }).outcome, 'passed');
});

test('one step passes at any time, and two fail nothing', (t) => {
  const outcomeOf = (...steps) =>
    verdict((cycle) => 80 * steps.filter((step) => cycle >= step).length, { limit: 64 * 1024 }).outcome;
  holds(t, fc.nat(99), (step) => ['passed', 'warning'].includes(outcomeOf(step)));
  holds(t, fc.nat(99), fc.nat(99), (...steps) => outcomeOf(...steps) !== 'failed');
});

test('by default, a heap that fills up passes, slow growth warns until the cycles tell, and fast growth fails', (t) => {
  t.is(verdict((cycle) => Math.min(cycle, 45)).outcome, 'passed');
  t.like(
    verdict((cycle) => cycle / 10),
    { outcome: 'warning', detectable: 419_430 },
  );
  t.is(verdict((cycle) => cycle / 10, { cycles: 600 }).outcome, 'failed');
  t.is(verdict((cycle) => cycle, { cycles: 50 }).outcome, 'failed');
});

test('growth within the last cycles is not called levelled off', (t) => {
  const limit = 64 * 1024;
  t.is(verdict((cycle) => 64 * Math.floor((cycle + 30) / 40), { limit }).outcome, 'blocked');
  t.is(verdict((cycle) => Math.min(cycle, 40) + 5 * Math.max(0, cycle - 84), { limit }).outcome, 'blocked');
  holds(
    t,
    fc.nat(39),
    (phase) => verdict((cycle) => 40 * Math.floor((cycle + phase) / 40), { limit }).outcome !== 'passed',
  );
});

test('growth that starts late is no plain pass', (t) => {
  t.is(verdict((cycle) => 2 * Math.max(0, cycle - 78)).outcome, 'warning');
});

test('a helper has the name that a person knows, and nothing else of its command line', (t) => {
  const name = (executable, line, threads = []) => helperName(executable, line, threads, '/app/notes');
  t.is(name('/app/notes', '/app/notes --type=renderer --token=secret'), 'notes (renderer)');
  t.is(name('/app/notes', '/app/notes --type=zygote', ['Chrome_ChildIOT', 'GpuWatchdog']), 'notes (GPU)');
  t.is(name('/a/Notes Helper (Renderer)', 'x --type=renderer'), 'Notes Helper (Renderer)');
  t.is(name('/app/notes', '/app/notes --secret'), 'notes (helper)');
  t.is(name('/bin/sleep', 'sleep 5'), 'sleep');
});

test('idle time counts helpers that start and end meanwhile, and not what they did before', (t) => {
  const entry = (pid, cpuMs, childCpuMs = 0) => [
    { pid, started: 1, name: `p${pid}` },
    { cpuMs, childCpuMs, wakeups: { all: cpuMs } },
  ];
  t.deepEqual(activityBetween(new Map([entry(1, 10), entry(2, 500)]), new Map([entry(1, 12, 530), entry(3, 7)])), {
    cpuMs: { p1: 2, p3: 7, 'helpers that have ended': 30 },
    wakeups: { p1: 2, p3: 7 },
  });
});

test('a stack that keeps growing comes before a larger one that grew once, or that shrank again', (t) => {
  const live = (name, bytes) => ({
    frames: [{ function: name, library: 'app', own: true }],
    count: bytes / 100,
    bytes,
  });
  const at = (cycle, leak, step) => ({
    cycle,
    step,
    live: [live('leak', leak), live('cache', cycle > 0 ? 9e5 : 0), live('batch', 1e4 * (cycle % 15))],
  });
  const [open, close] = [
    { step: '1', line: 4 },
    { step: '2', line: 5 },
  ];
  const sites = growingSites([
    at(0, 0),
    at(10, 1000),
    at(19, 1900),
    at(20, 1900, open),
    at(20, 2000, close),
    at(20, 2000),
  ]);
  t.deepEqual(sites, [{ bytesPerCycle: 100, callsPerCycle: 1, frames: live('leak', 0).frames, keptAfter: close }]);
});

test('a long stack through libraries keeps a named frame of each', (t) => {
  const calls =
    'glib:malloc glib:slice glib:slice0 gobject: gobject:new gtk:a gtk:b gtk:c sheet: sheet:search gtk:loop';
  const frames = [...calls.split(' '), 'app:main'].map((call) => {
    const [library, name] = call.split(':');
    return { library, function: name || undefined, own: library === 'app' };
  });
  const at = (cycle) => ({ cycle, live: [{ frames, bytes: 100 * cycle, count: cycle }] });
  t.deepEqual(
    growingSites([at(0), at(10), at(20)])[0].frames.map((frame) => frame.function),
    ['malloc', 'slice', 'slice0', 'new', 'a', 'search', 'loop', 'main'],
  );
});
