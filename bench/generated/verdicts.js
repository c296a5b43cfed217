// SEEDS is how many apps to generate, FIRST_SEED where to start, and JOBS how many to run at once.
import { randomInt } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { execaNode } from 'execa';
import { cli, inProject, jobs, repeat } from '../measure.js';
import { describe, generate } from './generate.js';
import { score } from './score.js';
import { compileSwingApp } from './toolkits.js';

/** They cover every toolkit and most faults. None depends on a race, or burns a core. */
export const fixedSeeds = [
  128, 259, 1496, 1573, 7959, 9391, 9676, 10501, 11273, 14560, 15127, 15589, 18773, 19873, 21962, 23960, 25494, 32471,
  33685, 36142,
];

/** The largest share of the seeds that may have each outcome. */
const targets = {
  'false pass': 0,
  'false failure': 0.01,
  blocked: 0.05,
  'wrong reason': 0.01,
  'wrong number': 0.01,
  'broken app': 0,
};

function readLog(file) {
  const lines = readFileSync(file, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line)).sort((one, other) => one.at - other.at);
}

/** The folder of a seed that went wrong is kept. */
async function outcomeOf(app, lateBy) {
  const folder = inProject(`build/generated/${app.seed}`);
  const inFolder = (name) => join(folder, name);
  const log = inFolder('truth.jsonl');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(log, '');
  writeFileSync(inFolder('spec.json'), JSON.stringify({ log, ...app.spec }));
  writeFileSync(inFolder('plan.json'), JSON.stringify(app.plan, undefined, 2));
  const command = ['run', inFolder('plan.json'), '--json', '--out', inFolder('result')];
  const { stdout } = await execaNode(cli, command, { reject: false });
  const { outcome, why } = score(app, readLog(log), JSON.parse(stdout), lateBy);
  if (outcome === 'right') rmSync(folder, { recursive: true });
  else {
    const rerun = `FIRST_SEED=${app.seed} SEEDS=1 node bench/run.js verdicts`;
    console.error(
      `${outcome}, seed ${app.seed}: ${describe(app)}\n  ${why}\n  See ${relative('.', folder)}, or run: ${rerun}`,
    );
  }
  return outcome;
}

export async function outcomesOf(seeds, lateBy) {
  const apps = seeds.map(generate);
  if (apps.some(({ toolkit }) => toolkit === 'swing')) await compileSwingApp();
  return repeat(apps.length, jobs, () => outcomeOf(apps.shift(), lateBy));
}

export async function verdicts() {
  const length = Number(process.env.SEEDS ?? 300);
  const first = Number(process.env.FIRST_SEED ?? randomInt(1e9));
  if (!(Number.isInteger(first) && Number.isInteger(length) && length > 0))
    throw new Error('SEEDS must be a whole number over 0, and FIRST_SEED a whole number.');
  const seeds = Array.from({ length }, (_, index) => first + index);
  const outcomes = await outcomesOf(seeds, 300);
  return Object.entries(targets).map(([outcome, share]) => {
    const count = outcomes.filter((one) => one === outcome).length;
    return {
      what: `${outcome}, in seeds ${first} to ${seeds.at(-1)}`,
      figure: `${count} of ${length}`,
      target: share > 0 ? `at most ${100 * share}%` : 'none',
      met: count <= share * length,
    };
  });
}

export async function fixedVerdicts() {
  // A busy host can delay a frame by any amount.
  const outcomes = await outcomesOf(fixedSeeds, Infinity);
  const right = outcomes.filter((outcome) => outcome === 'right').length;
  const figure = `${right} of ${outcomes.length}`;
  return [{ what: 'fixed seeds with the right verdict', figure, target: 'all', met: right === fixedSeeds.length }];
}
