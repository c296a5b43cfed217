import { painterFor } from '../reports/terminal.js';
import { verificationLines } from '../reports/text.js';
import { loadPlan } from '../rig/plan/load.js';
import { verifyBuild } from '../rig/run/verify.js';
import { listenForInterrupts } from './interrupts.js';
import { type JsonFlag, print, printJson } from './outcome.js';
import { readExpectations } from './request.js';
import type { Wire } from './wiring.js';

export interface VerifyFlags extends JsonFlag {
  app?: string;
  expect?: readonly string[];
}

export async function verifyCommand(file: string, flags: VerifyFlags, wire: Wire): Promise<number> {
  const request = { plan: await loadPlan(file), app: flags.app, expect: readExpectations(flags.expect) };
  const wiring = await wire();
  const { signal, exitCodeFor } = listenForInterrupts();
  const verification = await verifyBuild({ ...request, signal }, wiring);
  if (flags.json) await printJson(verification);
  else await print(verificationLines(verification, painterFor(process.stdout)));
  return exitCodeFor(signal.aborted ? 'interrupted' : verification.status);
}
