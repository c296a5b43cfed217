import { sideBySideLines } from '../reports/comparison-text.js';
import { toJson } from '../reports/json.js';
import { comparisonTerminalReporter, painterFor } from '../reports/terminal.js';
import { InvalidInput } from '../rig/base/fault.js';
import { setSideBySide } from '../rig/compare/side-by-side.js';
import { loadPlan } from '../rig/plan/load.js';
import { ResultFolder } from '../rig/results/folder.js';
import { readRun, resultFolderOf } from '../rig/results/saved.js';
import { writeResultFile } from '../rig/results/write.js';
import { inTerminal, verdictOf } from './console.js';
import { type CompareSettings, compareJob } from './jobs.js';
import type { JsonFlag, Outcome } from './outcome.js';
import type { Wire } from './wiring.js';

type CompareFlags = JsonFlag & CompareSettings;

async function compareBuilds(file: string, flags: CompareFlags, wire: Wire): Promise<Outcome> {
  const plan = await loadPlan(file);
  const options = await inTerminal(comparisonTerminalReporter, flags, await wire());
  const { result, out, digest } = await compareJob(plan, flags, options);
  return verdictOf(digest, { ...result, out }, file, flags);
}

async function compareRuns(first: string, second: string, { json: _, out, ...others }: CompareFlags): Promise<Outcome> {
  const [other] = Object.keys(others).map((key) => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
  if (other)
    throw new InvalidInput(`--${other} needs a plan. Two saved runs can only be shown side by side, so leave it out.`);
  const folders = { before: resultFolderOf(first), after: resultFolderOf(second) };
  const sideBySide = setSideBySide(folders, {
    before: await readRun(folders.before),
    after: await readRun(folders.after),
  });
  if (out !== undefined)
    writeResultFile((await ResultFolder.claim(out)).absolute('side-by-side.json'), toJson(sideBySide));
  return { status: 'passed', document: sideBySide, lines: sideBySideLines(sideBySide, painterFor(process.stdout)) };
}

export const execute = (
  first: string,
  second: string | undefined,
  flags: CompareFlags,
  wire: Wire,
): Promise<Outcome> => (second === undefined ? compareBuilds(first, flags, wire) : compareRuns(first, second, flags));
