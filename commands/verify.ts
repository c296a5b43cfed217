import { painterFor } from '../reports/terminal.js';
import { verificationLines } from '../reports/text.js';
import { loadPlan } from '../rig/plan/load.js';
import { verifyBuild } from '../rig/run/verify.js';
import { listenForInterrupts } from './interrupts.js';
import type { Outcome } from './outcome.js';
import { readExpectations } from './request.js';
import type { Wire } from './wiring.js';

interface VerifyFlags {
  app?: string;
  expect?: readonly string[];
}

export async function execute(file: string, flags: VerifyFlags, wire: Wire): Promise<Outcome> {
  const request = { plan: await loadPlan(file), app: flags.app, expect: readExpectations(flags.expect) };
  const wiring = await wire();
  const signal = listenForInterrupts();
  const verification = await verifyBuild({ ...request, signal }, wiring);
  const lines = verificationLines(verification, painterFor(process.stdout));
  return { status: signal.aborted ? 'interrupted' : verification.status, document: verification, lines };
}
