// One made-up crash in each shape that macOS writes. None was recorded.

export const ipsHeader = {
  app_name: 'Notes Dev',
  bundleID: 'com.example.notes',
  bug_type: '309',
  os_version: 'macOS 15.6 (24G84)',
};

export const ipsBody = {
  pid: 77,
  procName: 'Notes Dev',
  cpuType: 'ARM-64',
  exception: { codes: '0x0, 0x0', type: 'EXC_CRASH', signal: 'SIGABRT' },
  termination: { flags: 0, code: 6, namespace: 'SIGNAL', indicator: 'Abort trap: 6' },
  asi: { 'libsystem_c.dylib': ['abort() called'] },
  exceptionReason: { name: 'NSRangeException', composed_message: 'index 3 beyond bounds {0, "é"}' },
  lastExceptionBacktrace: [{ imageOffset: 512, symbol: 'objc_exception_throw', symbolLocation: 88, imageIndex: 1 }],
  faultingThread: 1,
  threads: [
    { frames: [{ imageOffset: 16, symbol: 'mach_msg', symbolLocation: 8, imageIndex: 1 }] },
    {
      triggered: true,
      name: 'Indexer',
      queue: 'notes.index',
      frames: [
        { imageOffset: 32, symbol: 'abort', symbolLocation: 4, imageIndex: 1 },
        { imageOffset: 64, symbol: 'Row.+ infix(_:_:)', imageIndex: 0, sourceFile: 'Row.swift', sourceLine: 12 },
        { imageOffset: 4660, imageIndex: 0 },
        { imageOffset: 4096, imageIndex: 2 },
      ],
    },
  ],
  usedImages: [
    { base: 0x100000000, size: 0x8000, name: 'Notes Dev', path: '/Applications/Notes.app/Contents/MacOS/Notes Dev' },
    { base: 0x180000000, size: 0x1000, name: 'libSystem.dylib', path: '/usr/lib/libSystem.dylib' },
    { base: 0, size: 0, source: 'A' },
  ],
};

export const ips = (body = {}, header = {}) =>
  `${JSON.stringify({ ...ipsHeader, ...header })}\n${JSON.stringify({ ...ipsBody, ...body }, undefined, 2)}\n`;

export const translated = `-------------------------------------
Translated Report (Full Report Below)
-------------------------------------

Process:               Notes Dev [77]
Identifier:            com.example.notes
Code Type:             ARM-64 (Native)
Parent Process:        launchd [1]
OS Version:            macOS 15.6 (24G84)

Crashed Thread:        1  Indexer  Dispatch queue: notes.index

Exception Type:        EXC_CRASH (SIGABRT)
Exception Codes:       0x0000000000000000, 0x0000000000000000
Exception Reason:      index 3 beyond bounds {0, "é"}

Termination Reason:    Namespace SIGNAL, Code 6 Abort trap: 6
Terminating Process:   Notes Dev [77]

Application Specific Information:
abort() called


Last Exception Backtrace:
0   libSystem.dylib               \t       0x180000200 objc_exception_throw + 88

Thread 0::  Dispatch queue: com.apple.main-thread
0   libSystem.dylib               \t       0x180000010 mach_msg + 8

Thread 1 Crashed:: Indexer Dispatch queue: notes.index
0   libSystem.dylib               \t       0x180000020 abort + 4
1   Notes Dev                     \t       0x100000040 Row.+ infix(_:_:) + 20 (Row.swift:12) [inlined]
2   Notes Dev                     \t       0x100001234 0x100000000 + 4660
3   ???                           \t            0x1000 ???


Thread 1 crashed with ARM Thread State (64-bit):
    x0: 0x0000000000000000   x1: 0x0000000000000000

Binary Images:
       0x100000000 -        0x100007fff com.example.notes (1.0) <00000000-0000-0000-0000-000000000001> /Applications/Notes.app/Contents/MacOS/Notes Dev
       0x180000000 -        0x180000fff libSystem.dylib (*) <00000000-0000-0000-0000-000000000002> /usr/lib/libSystem.dylib
               0x0 - 0xffffffffffffffff ??? (*) <00000000-0000-0000-0000-000000000000> ???

External Modification Summary:
  Calls made by this process:
    task_for_pid: 0
`;

export const withFullReport = `${translated}\n-----------\nFull Report\n-----------\n\n${ips()}\nModel: Mac16,1, 10 processors\n`;

export const oldCrash = `Process:               Notes [77]
Identifier:            com.example.notes
Code Type:             X86-64 (Native)
OS Version:            Mac OS X 10.14.6 (18G103)

Crashed Thread:        0  Dispatch queue: com.apple.main-thread

Exception Type:        EXC_CRASH (SIGABRT)
Exception Codes:       0x0000000000000000, 0x0000000000000000
Exception Note:        EXC_CORPSE_NOTIFY

Application Specific Information:
dyld3 mode
*** Terminating app due to uncaught exception 'NSGenericException', reason: 'No such row'
abort() called

Application Specific Backtrace 1:
0   CoreFoundation                      0x00007fff30000100 __exceptionPreprocess + 256
1   Notes                               0x0000000100000e00 Notes + 3584

Thread 0 Crashed:: Dispatch queue: com.apple.main-thread
0   ???                           \t000000000000000000 0 + 0
1   com.example.notes             \t0x0000000100000f00 -[List row:] (in Notes) (List.m:9)
2   com.example.notes             \t0x0000000100000f80 0x100000000 + 3968

Thread 0 crashed with X86 Thread State (64-bit):
  rax: 0x0000000000000000

Binary Images:
       0x100000000 -        0x100000fff +com.example.notes (1.0 - 1) <00000000-0000-0000-0000-000000000001> /Applications/Notes.app/Contents/MacOS/Notes
    0x7fff30000000 -     0x7fff300fffff  com.apple.CoreFoundation (6.9 - 1575) <00000000-0000-0000-0000-000000000002> /System/Library/Frameworks/CoreFoundation.framework/Versions/A/CoreFoundation

External Modification Summary:
`;
