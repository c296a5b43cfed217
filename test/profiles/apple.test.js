import test from 'ava';
import { parseHeap } from '../../dist/profiles/apple/heap.js';
import { parseLeaks } from '../../dist/profiles/apple/leaks.js';
import { parseSample } from '../../dist/profiles/apple/sample.js';
import { parseVmmap } from '../../dist/profiles/apple/vmmap.js';
import { judgeRecorderLog, recorderError } from '../../dist/profiles/xctrace/recorder-log.js';
import { heap, leaks, recorderLog, sample, vmmap, zonedHeap } from './_fixtures.js';

const parsers = [
  [parseHeap, heap],
  [parseVmmap, vmmap],
  [parseLeaks, leaks],
  [parseSample, sample],
];

test('heap adds up the rows of a class, whatever addresses its name holds', (t) => {
  t.deepEqual(parseHeap(heap), {
    pid: 77,
    liveNodes: 60,
    liveBytes: 5120,
    exact: true,
    classes: [
      { name: 'non-object', count: 30, bytes: 3000 },
      { name: 'NSArray', count: 20, bytes: 1600 },
      { name: 'Box<Notes.(Row in $…), Swift.Int>', count: 10, bytes: 520 },
    ],
  });
});

test('heap adds up zones, counts none twice, and says when its bytes are rounded', (t) => {
  const classes = [{ name: 'NSArray', count: 30, bytes: 3000 }];
  t.like(parseHeap(zonedHeap), { liveBytes: 3000, exact: true, classes });
  const overall = 'All zones: 30 nodes (3000 bytes)\n   30   3000   100.0   NSArray\n';
  t.deepEqual(parseHeap(zonedHeap + overall).classes, classes);
  t.like(parseHeap(zonedHeap.split('Zone Other')[0]), { liveNodes: 30, liveBytes: 3072, exact: false });
  t.like(parseHeap(heap.replace('5120 bytes', '5K')), { liveBytes: 5120, exact: false });
});

test('vmmap reads sizes in 1024s, and an absent one is not zero', (t) => {
  t.deepEqual(parseVmmap(vmmap), { pid: 77, footprintBytes: 1_572_864, peakFootprintBytes: 2_621_440 });
  t.deepEqual(parseVmmap(vmmap.replace(/.*peak.*\n/, '')), { pid: 77, footprintBytes: 1_572_864 });
  t.throws(() => parseVmmap(vmmap.replace(/Physical.*\n/g, '')), { message: /no complete physical footprint/ });
});

test('leaks needs no header, knows the singular and reports a restricted scan', (t) => {
  t.deepEqual(parseLeaks(leaks), { pid: 77, leakCount: 200, leakedBytes: 6400, restricted: false });
  const quiet = 'Process 9 is not debuggable.\nProcess 9: 1 leak for 16 total leaked bytes.';
  t.deepEqual(parseLeaks(quiet), { pid: 9, leakCount: 1, leakedBytes: 16, restricted: true });
  t.throws(() => parseLeaks(leaks.replace('[77]', '[78]')), { message: /names process 78/ });
});

test("sample follows the main thread's heaviest calls, with or without its label", (t) => {
  const heaviestStack = ['-[List layout:]', '??? (in Notes Dev (2))', 'start'];
  for (const text of [sample, sample.replace(/: Main Thread.*/, '')]) {
    t.deepEqual(parseSample(text), { pid: 77, mainThreadSamples: 80, heaviestStack });
  }
});

test("CRLF, a BOM and the app's own output change nothing", (t) => {
  for (const [parse, text] of [...parsers, [judgeRecorderLog, recorderLog]]) {
    t.deepEqual(parse(`\uFEFF${text.replaceAll('\n', '\r\n')}`), parse(text));
    t.deepEqual(parse(`Loaded 3 notes\n${text}`), parse(text));
  }
});

test("a refusal is blocked; a dead process, two reports or another tool's report fails", (t) => {
  const cannot = 'tool[5]: tool cannot examine process 77 (Notes) because';
  for (const [parse, text] of parsers) {
    const refused = t.throws(() => parse(`${cannot} you do not have appropriate privileges to examine it`));
    t.is(refused.status, 'blocked');
    t.regex(refused.message, /get-task-allow/);
    const others = parsers.map(([, other]) => other).filter((other) => other !== text);
    for (const bad of [`${cannot} it no longer appears to be running.`, text + text, ...others]) {
      t.is(t.throws(() => parse(bad)).status, 'failed');
    }
  }
});

test("a recorder's log fails on any error, even though the trace was saved", (t) => {
  t.deepEqual(judgeRecorderLog(recorderLog), { warnings: ['One table has no input.'] });
  t.is(recorderError(recorderLog.replace('Notes', '[Error]')), undefined);
  for (const line of [
    '[Error] No kperf',
    '[Warning] Trace file had no SwiftUI data',
    'Recording failed with errors.',
  ]) {
    t.is(recorderError(`Ctrl-C to stop the recording\n[0-0] * ${line}`), line);
    t.is(t.throws(() => judgeRecorderLog(`${recorderLog}* ${line}\n`)).status, 'failed');
  }
  t.is(t.throws(() => judgeRecorderLog('* [Error] Failed to gain authorization')).status, 'blocked');
});

test('a report that says that it is incomplete is no evidence, and one of a footprint still is', (t) => {
  const warned = (text) =>
    `Can't examine target process's malloc zone asan_0x1, so memory analysis will be incomplete.\n${text}`;
  for (const [parse, text] of [
    [parseHeap, heap],
    [parseLeaks, leaks],
  ])
    t.is(t.throws(() => parse(warned(text))).status, 'blocked');
  t.deepEqual(parseVmmap(warned(vmmap)), parseVmmap(vmmap));
});

test("a function's call sites add up in the heaviest stack", (t) => {
  const calls = [
    [4, 'rest'],
    [3, 'layout'],
    [3, 'layout'],
  ].map(([count, name], site) => `        ${count} main  (in N) + ${site}\n          ${count} ${name}  (in N) + 8\n`);
  const graph = `Call graph:\n    10 Thread_1   Main Thread\n${calls.join('')}\nTotal number in stack\n`;
  t.deepEqual(parseSample(`Process: N [7]\n${graph}`).heaviestStack, ['layout', 'main']);
});

test("a second recording in a log cannot borrow the first one's end", (t) => {
  t.throws(() => judgeRecorderLog(`${recorderLog}Starting recording with the Logging template.\n`), {
    message: /ends before/,
  });
});
