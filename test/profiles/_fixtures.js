// Small inputs in the shapes that Apple's tools print. All are made up; none was recorded.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Returns a function that saves text as a file, in a folder that lasts as long as the test. */
export function saver(t) {
  const folder = mkdtempSync(join(tmpdir(), 'rig-read-'));
  t.teardown(() => rmSync(folder, { recursive: true, force: true }));
  let files = 0;
  return (text) => {
    const file = join(folder, `saved-${++files}`);
    writeFileSync(file, text);
    return file;
  };
}

export const header = (tool) => `Process:         Notes Dev (2) [77]
Parent Process:  launchd [1]
Analysis Tool:   /usr/bin/${tool}

Physical footprint:         1536K
Physical footprint (peak):  2.5M
----

`;

export const heap = `${header('heap')}Process 77: 2 zones

All zones: 60 nodes malloced - Sizes: 1KB[2] 32[58]

All zones: 60 nodes (5120 bytes)

   COUNT      BYTES       AVG   CLASS_NAME            TYPE    BINARY
   =====      =====       ===   ==========            ====    ======
      30       3000     100.0   non-object
      10       1000     100.0   NSArray               ObjC    CoreFoundation
      10        600      60.0   NSArray               ObjC    CoreFoundation
       6        320      53.3   Box<Notes.(Row in $1047aa19c), Swift.Int>  Swift   Notes Dev (2)
       4        200      50.0   Box<Notes.(Row in $1099bb000), Swift.Int>  Swift   Notes Dev (2)
`;

export const zonedHeap = `${header('heap')}Process 77: 2 zones
All zones: 30 nodes malloced - 3KB

Zone Default zone_0x105114000: 20 nodes (2000 bytes)
      20       2000     100.0   NSArray               ObjC    CoreFoundation

Zone Other_0x105115000: 10 nodes (1000 bytes)
      10       1000     100.0   NSArray               ObjC    CoreFoundation
`;

export const vmmap = `${header('vmmap')}TOTAL     2.6G     2.3G\n`;

export const leaks = `${header('leaks')}leaks Report Version: 4.0
Process 77: 900 nodes malloced for 64 KB
Process 77: 200 leaks for 6400 total leaked bytes.

    200 (6.25K) << TOTAL >>
`;

export const sample = `Analysis of sampling Notes Dev (2) (pid 77) every 1 millisecond
${header('sample')}Call graph:
    90 Thread_2: worker
    + 90 start_wqthread  (in libsystem_pthread.dylib) + 8  [0x1]
    80 Thread_1: Main Thread   DispatchQueue_<multiple>
    + 80 start  (in dyld) + 7184  [0x2]
    +   50 ???  (in Notes Dev (2))  load address 0x1000 + 0x40  [0x1040]
    +   ! 30 -[List layout:]  (in AppKit) + 4,8  [0x3,0x4]  List.m:9
    +   ! 20 draw  (in AppKit) + 4  [0x5]
    +   30 mach_msg  (in libsystem_kernel.dylib) + 4  [0x6]

Total number in stack (recursive counted multiple, when >=5):
`;

const malloc = '_malloc_zone_malloc  (in libsystem_malloc.dylib) + 8  [0x3]';

export const callTree = `${header('malloc_history')}Call graph:
    13 (2.50K) << TOTAL >>
      13 (2.50K) Thread_1   DispatchQueue_1: com.apple.main-thread  (serial)
        13 (2.50K) start  (in dyld) + 4  [0x1]
          8 (2.00K) add_row  (in Notes Dev (2)) + 4  [0x2]  rows.c:9
          + 8 (2.00K) ${malloc}
          4 (512 bytes) ???  (in Notes Dev (2))  load address 0x1000 + 0x40  [0x1040]
          + 4 (512 bytes) ${malloc}
          1 mmap  (in libsystem_kernel.dylib) + 8  [0x4]

Total number in stack -- this line is here to get the correct format
`;

export const allBySize = `${header('malloc_history')}8 calls for 2048 bytes: 0x1 (dyld) start | 0x2 (Notes Dev (2)) add_row  rows.c:9 | 0x3 (libsystem_malloc.dylib) _malloc_zone_malloc
1 call for 100 bytes: thread_7fff0001 |start | operator|(A, B)

Binary Images:
`;

export const recorderLog = `Starting recording with the Logging template. Attaching to: Notes (77).
Ctrl-C to stop the recording
Stopping recording...
Run issues were detected (trace is still ready to be viewed):
* [Warning] One table has no input.

\t* [Warning] Recovery Suggestion: Install its package.

Recording completed. Saving output file...
Output file saved as: run.trace
`;

export const toc = (duration = '2.5') => `<?xml version="1.0"?>
<trace-toc>
  <run number="2"><info><summary><duration>9</duration></summary></info><data><table schema="other"/></data></run>
  <run number="1">
    <info><target><process name="Notes" pid="77"/></target><summary><duration>${duration}</duration></summary></info>
    <processes><process name="kernel" pid="0"/></processes>
    <data><table schema="os-signpost"/><table schema="os-signpost"/><table schema="potential-hangs" hangs-threshold="250"/></data>
    <tracks><track name="Leaks"><details><detail name="Leaks"/></details></track></tracks>
  </run>
</trace-toc>`;

export const schema = (name, columns) =>
  `<schema name="${name}">${columns
    .split(' ')
    .map((column) => `<col><mnemonic>${column}</mnemonic></col>`)
    .join('')}</schema>`;
export const rows = (...cells) => cells.map((row) => `<row>${row}</row>\n`).join('');
export const exported = (...nodes) =>
  `<?xml version="1.0"?>\n<trace-query-result>\n${nodes
    .map((node) => `<node xpath='//trace-toc[1]/run[1]/data[1]/table[1]'>${node}</node>`)
    .join('')}</trace-query-result>`;
export const processCell = (pid) => `<process fmt="Notes (${pid})"><pid>${pid}</pid></process>`;

/** One row for each shape of stack, one of references only, one with no stack, and one of another process. */
export const timeProfile = exported(
  schema('time-profile', 'thread process weight stack') +
    rows(
      '<thread id="1"><tid id="2">5</tid><process id="3"><pid id="4">77</pid></process></thread><process ref="3"/>' +
        '<weight id="5" fmt="0 ms">10</weight><backtrace id="6"><frame id="7" name="draw&lt;é&gt;"><binary id="8"/></frame>' +
        '<frame id="9" name="main"><binary ref="8"/></frame></backtrace>',
      ...[
        '<backtrace ref="6"/>',
        '<tagged-backtrace id="10" fmt="draw&lt;é&gt; ← (1 other frame)"><backtrace ref="6"/><uint64 id="11">0</uint64></tagged-backtrace>',
        '<tagged-backtrace id="12"><frame id="13" name="a;b"/><frame ref="7"/><frame ref="9"/></tagged-backtrace>',
        '<backtrace id="14" fmt="write ← (2 other frames)"><process ref="3"/><text-addresses id="15">16</text-addresses>' +
          '<process ref="3"/><text-addresses id="16">255 0</text-addresses></backtrace>',
        '<sentinel/>',
      ].map((stack) => `<thread ref="1"/><process ref="3"/><weight ref="5"/>${stack}`),
      `<sentinel/>${processCell(78)}<weight id="17">7</weight><backtrace ref="6"/>`,
    ),
);

export const signpostSchema = schema('os-signpost', 'time thread process event-type scope identifier name subsystem');
export const signpost = (time, type, { id = 1, pid = 77, tid = 1, scope = 'Process', subsystem = 'app' } = {}) =>
  `<event-time>${time}</event-time><thread><tid>${tid}</tid></thread>${processCell(pid)}<event-type>${type}</event-type>` +
  `<string>${scope}</string><os-signpost-identifier>${id}</os-signpost-identifier>` +
  `<signpost-name>Open</signpost-name><subsystem>${subsystem}</subsystem>`;
