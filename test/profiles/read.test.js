import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { ips, oldCrash } from './_crashes.js';
import {
  allBySize,
  callTree,
  exported,
  heap,
  leaks,
  recorderLog,
  sample,
  saver,
  schema,
  timeProfile,
  toc,
  vmmap,
} from './_fixtures.js';

const cli = fileURLToPath(new URL('../../dist/bin/cli.js', import.meta.url));
const read = (...args) => spawnSync(process.execPath, [cli, 'read', ...args], { encoding: 'utf8' });

test('each kind is summarised, and the exit code is the verdict', (t) => {
  const save = saver(t);
  const cases = [
    ['heap', heap, 0, 'NSArray: 20 nodes, 1,600 bytes'],
    ['vmmap', vmmap, 0, 'footprint 1.5 MiB, peak 2.5 MiB'],
    ['leaks', leaks, 0, '200 leaks, 6,400 bytes'],
    ['sample', sample, 0, '80 samples of the main thread'],
    ['malloc-history', callTree, 0, '8 nodes, about 2,048 bytes\n  add_row (Notes Dev (2), rows.c:9)'],
    ['malloc-history', allBySize.replace('8 calls', '\u001b[1m8\u00a0calls').replaceAll('\n', '\r'), 0, '9 live nodes'],
    ['crash', ips(), 0, '(Notes Dev, Row.swift:12)\n  Notes Dev + 0x1234\n  0x1000 (in no image)'],
    ['crash', Buffer.from(`\uFEFF${oldCrash}`, 'utf16le'), 0, 'Notes (77) crashed with EXC_CRASH (SIGABRT)'],
    ['crash', ips({ threads: [] }), 0, 'Not measured: the stack'],
    ['crash', ips().slice(0, -9), 1, 'cut short'],
    ['recorder-log', recorderLog, 0, 'Warning: One table has no input.'],
    ['xctrace', toc(), 0, '2.5 s, 3 tables'],
    ['xctrace', timeProfile, 0, '55.2%  draw<é>'],
    ['xctrace', exported(schema('potential-hangs', 'duration')), 0, 'Not measured: whether the app was recorded'],
    ['heap', heap.split('      10 ')[0], 0, 'Not measured: the classes of the whole heap'],
    ['xctrace', exported(schema('time-profile', 'weight stack')), 1, 'has no rows'],
    ['heap', 'heap cannot examine process 1 for unknown reasons', 2, 'BLOCKED'],
    ['heap', heap.replace('non-object', 'a\u001b[2Jb'), 0, 'a\\u001b[2Jb'],
  ];
  for (const [kind, text, exit, expected] of cases) {
    const { status, stdout } = read(kind, save(text));
    t.is(status, exit, stdout);
    t.true(stdout.includes(expected), stdout);
  }
});

test('--json prints one document, for a failure too', (t) => {
  const save = saver(t);
  const json = (text) => JSON.parse(read('xctrace', save(text), '--json').stdout);
  t.regex(json(exported(schema('potential-hangs', 'duration'))).notMeasured, /^whether the app was recorded/);
  t.like(json(timeProfile), { status: 'passed', notMeasured: undefined, rows: 7, totalWeight: 67, topLeaf: 'draw<é>' });
  t.like(json(timeProfile.slice(0, -1)), { status: 'failed', reason: 'The XML is cut off before its end.' });
});

test('an unknown kind or an unreadable file exits 2', (t) => {
  const file = saver(t)('');
  const cases = [
    ['haep', file, /Did you mean "heap"/],
    ['constructor', file, /Unknown kind/],
    ['heap', `${file}-absent`, /no such file/],
    ['xctrace', dirname(file), /is a folder/],
  ];
  for (const [kind, path, message] of cases) {
    const { status, stderr } = read(kind, path);
    t.is(status, 2);
    t.regex(stderr, message);
  }
});
