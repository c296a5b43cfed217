// What a comparison blames for a regression.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { parseFolded, weightOf } from '../dist/rig/model/stacks.js';
import { planFor } from '../test/support/control.js';
import { cli, controlWith, inScratch, median, outcomeOf } from './measure.js';

const runs = 10;
const plan = planFor({ count: 10, scenario: ['warmup: 2', 'profilers: [cpu]'] });

const comparisonsWith = (flag) =>
  inScratch(async (folder) => {
    writeFileSync(join(folder, 'plan.yaml'), plan);
    const builds = ['--before', controlWith(folder, 'before', ''), '--after', controlWith(folder, 'after', flag)];
    const all = [];
    for (let run = 0; run < runs; run += 1)
      all.push((await outcomeOf('compare', join(folder, 'plan.yaml'), '--max-pairs', '6', ...builds)).cpu[0]);
    const shares = all.flatMap(({ total, regression }) =>
      regression ? [(total.after - total.before) / 1e4 / regression.msPerCycle] : [],
    );
    return {
      all,
      explained: `CPU time explains a median of ${Math.round(median(shares))}% in the ${shares.length} that regressed`,
    };
  });

export async function* cpuBlame() {
  const stacks = await inScratch(async (folder) => {
    writeFileSync(join(folder, 'plan.yaml'), plan);
    const flags = ['--pass', 'cpu', '--cycles', '100', '--out', join(folder, 'out')];
    await execaNode(cli, ['run', join(folder, 'plan.yaml'), ...flags]);
    return parseFolded(readFileSync(join(folder, 'out/evidence/test-cpu.folded'), 'utf8'));
  });
  const share = weightOf(new Map([...stacks].filter(([stack]) => stack.includes(';main;')))) / weightOf(stacks);
  yield {
    what: "the control app's samples that unwind to main",
    figure: `${(100 * share).toFixed(1)}%`,
    target: 'at least 90%',
    met: share >= 0.9,
  };

  const hot = await comparisonsWith('--hot-function=10');
  const first = hot.all.filter(({ functions }) => functions[0]?.name === 'planted_hot_function').length;
  yield {
    what: '10 ms of computing',
    figure: `named first in ${first} of ${runs}; ${hot.explained}`,
    target: 'at least 9',
    met: first >= 9,
  };

  const asleep = await comparisonsWith('--slow-open=10');
  const blaming = asleep.all.filter(({ functions }) => functions.length > 0).length;
  yield {
    what: '10 ms of sleep',
    figure: `a function is named in ${blaming} of ${runs}; ${asleep.explained}`,
    target: 'none',
    met: blaming === 0,
  };
}
