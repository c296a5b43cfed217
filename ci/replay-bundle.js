// Gives the tools' output and the trees that `selftest --bundle` kept to the code of this checkout. Works on any host.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { roleFrom } from '../dist/drivers/macos/native/roles.js';
import { parseHeap } from '../dist/profiles/apple/heap.js';
import { parseLeaks } from '../dist/profiles/apple/leaks.js';
import { parseLiveAllocations } from '../dist/profiles/apple/malloc-history.js';
import { parseSample } from '../dist/profiles/apple/sample.js';
import { parseVmmap } from '../dist/profiles/apple/vmmap.js';
import { judgeRecorderLog } from '../dist/profiles/xctrace/recorder-log.js';
import { readSavedExport } from '../dist/profiles/xctrace/saved.js';
import { count } from '../dist/rig/base/words.js';
import { replayTree } from './tree-replay.js';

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
  malloc_history: (call) => parseLiveAllocations(printed(call), 'Control'),
  sample: ({ file = '' }) => parseSample(file),
  'xctrace record': (call) => judgeRecorderLog(printed(call)),
  'xctrace export': readExport,
};

/** Either reader may be the one that is wrong, so this is for a person to judge. */
function printSecondOpinion({ status, reason, differences }) {
  if (status !== 'read') return console.log(`  xa11y: ${status}. ${reason}`);
  console.log(`  xa11y: ${differences.length > 0 ? count(differences.length, 'difference') : 'agrees'}`);
  for (const difference of differences) console.log(`    ${difference}`);
}

const [, , bundle] = process.argv;
if (!bundle) {
  console.error('Usage: node ci/replay-bundle.js FILE');
  process.exit(2);
}
const { environment, tools = [], trees = [] } = JSON.parse(readFileSync(bundle, 'utf8'));
let replayed = 0;
for (const [index, call] of tools.entries()) {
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
    // The system's own services are beyond a user's tools, and the parser is right to say so.
    const wasDenied = call.ending.status > 0 && /cannot examine process/.test(error.message);
    console.log(`tools[${index}] ${name}: ${wasDenied ? 'was denied access' : `refused. ${error.message}`}`);
    if (!wasDenied) process.exitCode = 1;
  }
}
// Linux's roles come of questions to the toolkit, which a dump cannot answer again.
const readRole = environment?.os.platform === 'linux' ? (role) => role : (role, ids) => roleFrom(role, () => ids);
for (const [index, tree] of trees.entries()) {
  replayed += 1;
  const problems = replayTree(tree, readRole);
  console.log(`trees[${index}] ${tree.state}: ${problems.length > 0 ? 'does not match' : 'matches'}`);
  for (const problem of problems) console.log(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;
  if (tree.xa11y) printSecondOpinion(tree.xa11y);
}
if (replayed === 0) {
  console.log('The bundle holds nothing to replay.');
  process.exitCode = 1;
}
