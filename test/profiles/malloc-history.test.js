import test from 'ava';
import { parseLiveAllocations, parseMallocHistory } from '../../dist/profiles/apple/malloc-history.js';
import { allBySize, callTree, header, sample } from './_fixtures.js';

const read = (text) => JSON.parse(JSON.stringify(parseMallocHistory(text)));
const start = { function: 'start', image: 'dyld' };
const addRow = { function: 'add_row', image: 'Notes Dev (2)', file: 'rows.c', line: 9 };

test('a call tree gives each stack, also one without a size or a symbol', (t) => {
  t.deepEqual(read(callTree), {
    pid: 77,
    liveNodes: 13,
    liveBytes: 2560,
    exact: false,
    highWaterMark: false,
    stacks: [
      { count: 8, bytes: 2048, frames: [addRow, start] },
      { count: 4, bytes: 512, frames: [{ image: 'Notes Dev (2)', offset: 64 }, start] },
      { count: 1, bytes: 0, frames: [{ function: 'mmap', image: 'libsystem_kernel.dylib' }, start] },
    ],
  });
  const { pid, live } = parseLiveAllocations(callTree, '/Notes.app/Notes Dev (2)');
  t.deepEqual([pid, live.length, live[0].frames.map(({ own }) => own)], [77, 3, [true, false]]);
});

test('an inverted tree without a header still gives its stacks leaf first', (t) => {
  const inverted = `Call graph:
    8 (2.00K) << TOTAL >>
      8 (2.00K) _malloc_zone_malloc  (in libsystem_malloc.dylib) + 8  [0x3]
        8 (2.00K) add_row  (in Notes Dev (2)) + 4  [0x2]  rows.c:9
          8 (2.00K) start  (in dyld) + 4  [0x1]

Total number in stack`;
  t.like(read(inverted), { pid: undefined, stacks: [{ count: 8, bytes: 2048, frames: [addRow, start] }] });
  t.throws(() => parseLiveAllocations(inverted, 'Notes'), { message: /no process ID/ });
});

test('a list is exact, in its old and its new form', (t) => {
  t.like(read(allBySize), {
    liveNodes: 9,
    liveBytes: 2148,
    exact: true,
    stacks: [
      { count: 8, bytes: 2048, frames: [addRow, start] },
      { count: 1, bytes: 100, frames: [{ function: 'operator|(A, B)' }, { function: 'start' }] },
    ],
  });
});

test('other output is refused with its cause', (t) => {
  const cases = [
    [`${header('malloc_history')}ALLOC 0x10-0x1f [size=16]: thread_1 |start | malloc\n`, /lists events/],
    [`${header('malloc_history')}Call graph:\n\nTotal number in stack`, /no allocation/],
    [sample, /from sample/],
    [sample.replace(/Analysis Tool.*/, ''), /no sizes/],
    [callTree.replace('13 (2.50K) start', '2 (2.50K) start'), /does not add up/],
    [allBySize.replace('8 calls', '… 8 calls'), /no stack/],
    [allBySize.replace(' | 0x2', '\n| 0x2'), /no stack/],
    [
      'malloc_history cannot examine process 77 because it was not started with MallocStackLogging',
      /MallocStackLogging/,
    ],
  ];
  for (const [text, message] of cases) t.throws(() => parseMallocHistory(text), { message });
});
