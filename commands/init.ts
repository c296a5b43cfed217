import { existsSync, lstatSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { printable } from '../reports/text.js';
import { Fault, messageOf } from '../rig/base/fault.js';
import { draftPlan, type InitRequest } from '../rig/explore/init.js';
import { appAlone } from '../rig/plan/load.js';
import type { Consent } from '../rig/ports/desktop.js';
import { secretsOf } from '../rig/results/environment.js';
import type { Wiring } from '../rig/run/wiring.js';
import { argumentsForPlan } from './app-arguments.js';
import { say } from './console.js';
import { listenForInterrupts } from './interrupts.js';
import { inScratchFolder } from './jobs.js';
import type { Outcome } from './outcome.js';
import { appFrom, outRefusal, schemaFrom } from './plan-paths.js';
import type { Wire } from './wiring.js';

interface InitFlags extends Consent {
  out?: string;
}

async function writeDraft(request: InitRequest, wiring: Wiring): Promise<Outcome> {
  const { file, args } = request;
  const { text, scenarios, leftOut } = await draftPlan(request, wiring);
  await mkdir(dirname(file), { recursive: true })
    .then(() => writeFile(file, text, { flag: 'wx' }))
    .catch((error: unknown) => Promise.reject(outRefusal(file, `cannot be written: ${messageOf(error)}`)));
  const lines = leftOut.map(({ scenario, reason }) => `Left out: ${scenario}. ${reason.replaceAll('\n', ' ')}`);
  if (args.length === 0 && leftOut.some(({ scenario }) => scenario === 'search'))
    lines.push('If the app searches only in an open document, name one: apprig init APP -- FILE');
  lines.push(`Wrote ${file}, which passes: ${scenarios.join(', ')}.`, `Next: apprig run ${file}`);
  const status = 'passed';
  return { status, document: { status, plan: file, scenarios, leftOut }, lines: lines.map(printable) };
}

export async function execute(app: string, args: string[], flags: InitFlags, wire: Wire): Promise<Outcome> {
  const { out: file = 'apprig.yaml' } = flags;
  if (lstatSync(file, { throwIfNoEntry: false })) throw outRefusal(file, 'exists already, and init never overwrites');
  const wiring = await wire();
  const signal = listenForInterrupts();
  const named = {
    app,
    file,
    path: appFrom(file, app),
    args: argumentsForPlan(args, dirname(file)),
    launchArgs: argumentsForPlan(args),
    schema: schemaFrom(file),
  };
  return inScratchFolder('init', async (folder) => {
    try {
      return await writeDraft({ ...named, consent: flags, folder, signal, onProgress: say }, wiring);
    } catch (error) {
      if (signal.aborted) return { status: 'interrupted', lines: [] };
      if (!(error instanceof Fault) || existsSync(file)) throw error;
      const { status, message: reason, log } = error;
      const written = log ? (await readFile(folder.absolute(log), 'utf8')).trim() : '';
      const output = secretsOf(appAlone([])).redact(written.slice(-4000)).slice(-2000);
      say(`No plan was written. ${reason}${output && `\nThe app's output ends:\n${output}`}`);
      return { status, document: { status, reason }, lines: [] };
    }
  });
}
