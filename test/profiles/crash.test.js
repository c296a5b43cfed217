import test from 'ava';
import { identifyCrash } from '../../dist/profiles/apple/crash/ips.js';
import { parseCrash } from '../../dist/profiles/apple/crash/parse.js';
import { ips, ipsBody, ipsHeader, oldCrash, translated, withFullReport } from './_crashes.js';
import { sample } from './_fixtures.js';

/** As `--json` gives it. */
const read = (text) => JSON.parse(JSON.stringify(parseCrash(text)));

const crash = {
  process: 'Notes Dev',
  pid: 77,
  bundleId: 'com.example.notes',
  os: 'macOS 15.6 (24G84)',
  architecture: 'ARM-64',
  exception: 'EXC_CRASH',
  signal: 'SIGABRT',
  reason: 'index 3 beyond bounds {0, "é"}',
  thread: 1,
  threadName: 'Indexer',
  queue: 'notes.index',
  frames: [
    { function: 'abort', image: 'libSystem.dylib', offset: 32 },
    { function: 'Row.+ infix(_:_:)', image: 'Notes Dev', offset: 64, file: 'Row.swift', line: 12 },
    { image: 'Notes Dev', offset: 4660 },
    { address: '0x1000' },
  ],
  lastExceptionBacktrace: [{ function: 'objc_exception_throw', image: 'libSystem.dylib', offset: 512 }],
};

test('an .ips file and its translation give the same crash', (t) => {
  t.deepEqual(read(ips()), { ...crash, exceptionName: 'NSRangeException' });
  t.deepEqual(read(translated), crash);
  t.deepEqual(read(withFullReport), crash);
  t.deepEqual(read(`${JSON.stringify(ipsHeader)}\n${translated}`), crash);
  t.deepEqual(read(JSON.stringify(ipsBody)).frames, crash.frames);
  t.deepEqual(read(ips({ faultingThread: undefined })).frames, crash.frames);
  const ofMacOS26 = translated.replace(/Crashed Thread: .*/, 'Triggered by Thread: 1, Dispatch Queue: notes.index');
  t.deepEqual(read(ofMacOS26), crash);
});

test('a .crash file gives its exception, and where that was thrown', (t) => {
  const { frames, lastExceptionBacktrace, ...fields } = read(oldCrash);
  t.like(fields, {
    exceptionName: 'NSGenericException',
    reason: "*** Terminating app due to uncaught exception 'NSGenericException', reason: 'No such row'",
    thread: 0,
    queue: 'com.apple.main-thread',
  });
  t.deepEqual(frames, [
    { address: '0x0' },
    { function: '-[List row:]', image: 'com.example.notes', offset: 0xf00, file: 'List.m', line: 9 },
    { image: 'com.example.notes', offset: 3968 },
  ]);
  t.deepEqual(lastExceptionBacktrace[1], { image: 'Notes', offset: 3584 });
});

test('a backtrace that a library noted is read, or else left out', (t) => {
  const noted = (text) =>
    read(ips({ lastExceptionBacktrace: undefined, asiBacktraces: [text] })).lastExceptionBacktrace;
  t.deepEqual(
    noted('0   libSystem.dylib  0x0000000180000200 objc_exception_throw + 88\n'),
    crash.lastExceptionBacktrace,
  );
  t.is(noted('at Row.title (row.js)'), undefined);
  const numberedFromZero = translated.replace('Last Exception Backtrace', 'Application Specific Backtrace 0');
  t.deepEqual(read(numberedFromZero), crash);
});

const pasted = {
  'with CRLF and a byte order mark': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'in an issue': (text) => `It crashed {again}:\n\n\`\`\`\n${text}\`\`\`\nAny idea? {thanks}\n`,
  'quoted in an email': (text) => text.replace(/^/gm, '> '),
  'with its tabs and spaces collapsed': (text) => text.replace(/(?<=\S)[ \t]{2,}/g, ' '),
  'with a blank line after each': (text) => text.replaceAll('\n', '\n\n'),
};
for (const [how, paste] of Object.entries(pasted))
  test(`a report ${how} reads the same`, (t) => {
    for (const text of [ips(), translated, withFullReport, oldCrash]) t.deepEqual(read(paste(text)), read(text));
  });

test('the reason is found wherever the system puts it', (t) => {
  const reasonOf = (body) => read(ips({ exceptionReason: undefined, asi: undefined, ...body })).reason;
  const fatal = 'Notes/Row.swift:12: Fatal error: Index out of range';
  t.is(reasonOf({ asi: { 'libswiftCore.dylib': [fatal] } }), fatal);
  const trap = 'Swift runtime failure: arithmetic overflow';
  t.is(reasonOf({ threads: [{}, { frames: [{ symbol: trap, imageIndex: 0, imageOffset: 4 }] }] }), trap);
  const subtype = 'KERN_INVALID_ADDRESS at 0x0000000000000008';
  t.is(reasonOf({ exception: { type: 'EXC_BAD_ACCESS', signal: 'SIGSEGV', subtype } }), subtype);
  t.is(reasonOf({}), 'Namespace SIGNAL, Code 6 Abort trap: 6');

  const dyld = 'Namespace DYLD, Code 1 Library missing\nLibrary not loaded: @rpath/a.dylib';
  const reasons = ['Library not loaded: @rpath/a.dylib'];
  t.is(reasonOf({ termination: { namespace: 'DYLD', code: 1, indicator: 'Library missing', reasons } }), dyld);
  t.is(read(translated.replace(/Exception Reason.*/, '').replace(/Namespace SIGNAL.*/, dyld)).reason, dyld);

  const unsigned = {
    exception: { type: 'EXC_CRASH', signal: 'SIGKILL (Code Signature Invalid)' },
    termination: { namespace: 'CODESIGNING', code: 2, indicator: 'Invalid Page' },
  };
  t.is(reasonOf(unsigned), 'Code Signature Invalid\nNamespace CODESIGNING, Code 2 Invalid Page');
  t.is(read(ips(unsigned)).signal, 'SIGKILL');
  t.is(read(translated.replace('(SIGABRT)', '(SIGKILL (Code Signature Invalid))')).signal, 'SIGKILL');
});

test('an address of 64 bits is not rounded, and levels of recursion may be left out', (t) => {
  const signed = ips().replace('"imageOffset": 4096', '"imageOffset": 18446744073709551601');
  t.deepEqual(read(signed).frames[3], { address: '0xfffffffffffffff1' });
  const deep = translated.replace('3   ???', '-------- ELIDED 500 LEVELS OF RECURSION\n503   ???');
  t.deepEqual(read(deep).frames, crash.frames);
});

test('what is not one whole crash report is refused, by its name', (t) => {
  const cases = [
    ['\n', /empty/],
    ['Segmentation fault', /not a crash report/],
    ['{"name": "notes"}', /not a crash report/],
    [ips({}, { bug_type: '298' }), /jetsam/],
    [ips({}, { bug_type: '288' }), /spindump/],
    [ips({}, { bug_type: '210' }), /kernel panic/],
    [ips({}, { bug_type: 'constructor' }), /another kind/],
    ['Data Source:  Stackshots\nEvent:   hang\n', /spindump of the event "hang"/],
    [sample, /output of sample/],
    [`{\\rtf1\\ansi ${translated.replaceAll('\n', '\\\n')}}`, /rich text/],
    [ips({ isSimulated: 1 }), /did not end the process/],
    [oldCrash.replace('EXC_CORPSE_NOTIFY', 'NON-FATAL CONDITION (this is NOT a crash)'), /did not end the process/],
    [ips() + ips(), /several reports/],
    [oldCrash + oldCrash, /several reports/],
    [ips() + oldCrash, /several reports/],
    [withFullReport + ips({ pid: 78 }), /several reports/],
    [ips({ threads: undefined }), /"threads" is missing/],
    [ips({ faultingThread: 2 }), /does not list thread 2/],
    [ips({ usedImages: [] }), /does not list its image 1/],
    [ips().replace('"pid": 77,', '"pid": 77'), /malformed/],
    [translated.replace(/^1 {3}Notes.*\n/m, ''), /lacks its frame 1/],
    [translated.replace(/^2 {3}Notes.*/m, '[…]'), /no frame: "\[…\]"/],
    [translated.replace(/Thread 1 Crashed.*?\n\n/s, ''), /lacks the stack of thread 1/],
    [withFullReport.slice(0, -200), /cut short.*"Full Report"/],
  ];
  for (const [text, message] of cases) t.is(t.throws(() => parseCrash(text), { message }).status, 'failed');
});

test('a run recognises its crash also by a report whose stack cannot be read, and no other kind', (t) => {
  t.deepEqual(identifyCrash(ips({ threads: 'none' })), { pid: 77, bundleId: 'com.example.notes', cause: 'SIGABRT' });
  for (const text of [ips({ isNonFatal: true }), ips({}, { bug_type: '288' }), ips().slice(0, -3)])
    t.throws(() => identifyCrash(text));
});

test("an issue's own headings are no part of the report, and one that blames two threads is refused", (t) => {
  t.deepEqual(read(`OS Version: Sonoma, I think\nException Type: no idea\n\n${translated}`), crash);
  const twoThreads = translated.replace(/Crashed Thread: .*/, 'Crashed Thread: 0');
  t.throws(() => parseCrash(twoThreads), { message: /blames both thread 0 and thread 1/ });
});

test("a frame that is named after its executable has no function, also where its image is a bundle's identifier", (t) => {
  const { frames } = read(oldCrash.replace('0x100000000 + 3968', 'Notes + 3968'));
  t.deepEqual(frames.at(-1), { image: 'com.example.notes', offset: 3968 });
});
