// Gives what the tools printed, as `selftest --bundle` kept it, to the parsers of this checkout. Works on any host.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseHeap } from '../dist/profiles/apple/heap.js';
import { parseLeaks } from '../dist/profiles/apple/leaks.js';
import { parseMallocHistory } from '../dist/profiles/apple/malloc-history.js';
import { parseSample } from '../dist/profiles/apple/sample.js';
import { parseVmmap } from '../dist/profiles/apple/vmmap.js';
import { judgeRecorderLog } from '../dist/profiles/xctrace/recorder-log.js';
import { readSavedExport } from '../dist/profiles/xctrace/saved.js';

const printed = ({ stderr, stdout }) => `${stderr}\n${stdout}`;

async function readExport({ file = '' }) {
  const folder = mkdtempSync(join(tmpdir(), 'apprig-replay-'));
  try {
    writeFileSync(join(folder, 'export.xml'), file);
    await readSavedExport(join(folder, 'export.xml'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const parsers = {
  heap: (call) => parseHeap(printed(call)),
  leaks: (call) => parseLeaks(printed(call)),
  vmmap: (call) => parseVmmap(printed(call)),
  malloc_history: (call) => parseMallocHistory(printed(call), 'Control'),
  sample: ({ file = '' }) => parseSample(file),
  'xctrace record': (call) => judgeRecorderLog(printed(call)),
  'xctrace export': readExport,
};

const [, , bundle] = process.argv;
if (!bundle) {
  console.error('Usage: node ci/replay-bundle.js FILE');
  process.exit(2);
}
let replayed = 0;
for (const [index, call] of JSON.parse(readFileSync(bundle, 'utf8')).tools.entries()) {
  const name = call.tool === 'xctrace' ? `xctrace ${call.args[0]}` : call.tool;
  // Without --output, `xctrace record` only lists its options.
  if (!parsers[name] || (name === 'xctrace record' && !call.args.includes('--output'))) continue;
  // Half an output says nothing about a parser.
  if (call.ending.signal && name !== 'xctrace record') {
    console.log(`tools[${index}] ${name}: ended by ${call.ending.signal}`);
    continue;
  }
  try {
    if (!call.withheld) {
      replayed += 1;
      await parsers[name](call);
    }
    console.log(`tools[${index}] ${name}: ${call.withheld ? `withheld. ${call.withheld}` : 'read'}`);
  } catch (error) {
    console.log(`tools[${index}] ${name}: refused. ${error.message}`);
    process.exitCode = 1;
  }
}
if (replayed === 0) {
  console.log('The bundle holds nothing for these parsers.');
  process.exitCode = 1;
}
