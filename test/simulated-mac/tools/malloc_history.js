import { readFileSync } from 'node:fs';
import { appState, header, lossesOf, targetPid } from './reports.js';
import { fail, knob } from './shared.js';

if (!readFileSync(`/proc/${targetPid()}/environ`, 'utf8').includes('MallocStackLogging='))
  fail('malloc_history cannot examine process because the process was not started with MallocStackLogging', 255);
if (process.argv.includes('-showContent') || process.argv[3] !== '-callTree')
  fail('usage: malloc_history process …', 64);
console.log('malloc_history Report Version:  2.0');
header('malloc_history');

function rounded(bytes) {
  const power = Math.floor(Math.log2(bytes) / 10);
  return power === 0
    ? `${bytes} bytes`
    : `${(bytes / 1024 ** power).toPrecision(3).replace(/.*e.*/, Math.round)}${' KMG'[power]}`;
}
const { count, bytes } = lossesOf(targetPid());
const [all, lost] = [`${40_001 + count} (${rounded(19_000_000 + bytes)})`, count > 0 && `${count} (${rounded(bytes)})`];
const [name, source] =
  targetPid() === appState().pid ? ['lose', 'faults.c:160'] : ['planted_helper_leak', 'helper.c:17'];
const malloc = '_malloc_zone_malloc_instrumented_or_legacy  (in libsystem_malloc.dylib) + 152  [0x1903b4630]';
const lines = [
  'Call graph:',
  `    ${all} << TOTAL >>`,
  `      ${all} start  (in dyld) + 6688  [0x1901b7e80]`,
  `        ${all} main  (in Control) + 28  [0x10228c5b8]  appkit.m:270`,
  '          40000 (18.1M) NSApplicationMain  (in AppKit) + 880  [0x19a28c518]',
  `          + 40000 (18.1M) ${malloc}`,
  // A region without a dirty page is listed without a size.
  '          1 mach_vm_map  (in libsystem_kernel.dylib) + 108  [0x190530f2c]',
  lost && `          ${lost} ${name}  (in Control) + 24  [0x10228c4c0]  ${source}\n            ${lost} ${malloc}`,
  !knob('malloc_history-cut') && '\nTotal number in stack -- this line is here to get the correct format',
];
console.log(lines.filter(Boolean).join('\n'));
