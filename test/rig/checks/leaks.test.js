import test from 'ava';
import { judgeLeaks } from '../../../dist/rig/checks/memory.js';

/** `blocksAt` says how many have leaked after a number of cycles. */
function judge(cycles, blocksAt, blockSize = 64) {
  const scans = [0, 1, 2, 3].map((thirds) => {
    const cycle = Math.round((cycles * thirds) / 3);
    const blocks = Math.floor(blocksAt(cycle));
    return { cycle, count: 288 + blocks, bytes: 18_000 + blockSize * blocks, restricted: false };
  });
  return judgeLeaks(scans, 128);
}

for (const cycles of [50, 100, 1000]) {
  test(`in ${cycles} cycles, one event only warns, whenever it comes and however large it is`, (t) => {
    for (let at = 1; at <= cycles; at += 1) {
      const blocksAt = (cycle) => (cycle >= at ? 960 : 0) + (cycle > cycles / 2 ? 1 : 0);
      t.like(judge(cycles, blocksAt, 1024), { status: 'passed', warning: true });
    }
    t.like(
      judge(cycles, () => 0),
      { status: 'passed', warning: undefined },
    );
  });

  test(`in ${cycles} cycles, leaks that come with the cycles fail`, (t) => {
    const leaks = {
      'one block a cycle': [(cycle) => cycle],
      'one in ten cycles': [(cycle) => cycle / 10],
      'from half way on': [(cycle) => Math.max(0, cycle - cycles / 2)],
      'beside one event': [(cycle) => cycle + (cycle > 5 ? 96 : 0)],
      'few but large': [(cycle) => cycle / 20, 2 ** 20],
    };
    for (const [name, leak] of Object.entries(leaks)) t.is(judge(cycles, ...leak).status, 'failed', name);
  });
}
