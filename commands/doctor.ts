import { painterFor } from '../reports/terminal.js';
import { markOf, printable } from '../reports/text.js';
import { messageOf } from '../rig/base/fault.js';
import type { Consent, Prerequisite } from '../rig/ports/desktop.js';
import { startGuardedHost } from '../rig/process/guarded-host.js';
import type { Wiring } from '../rig/run/wiring.js';
import { exitCodes, type JsonFlag, printJson } from './outcome.js';
import type { Wire } from './program.js';

export interface DoctorFlags extends JsonFlag, Consent {
  request?: boolean;
}

const broken = (name: string, error: unknown): Prerequisite => ({
  name,
  met: false,
  state: messageOf(error),
  fix: 'Put that right, and run "apprig doctor" again.',
});

async function examine(wiring: Wiring, flags: DoctorFlags): Promise<Prerequisite[]> {
  const { host, close } = await startGuardedHost(wiring.system, wiring.watchdog);
  try {
    const desktop = wiring.desktop(host, flags);
    const asked = flags.request
      ? await desktop.requestGrants?.().catch((error: unknown) => broken('Asking for permissions', error))
      : undefined;
    return [...(await desktop.prerequisites()), ...(asked ? [asked] : [])];
  } finally {
    await close();
  }
}

export async function doctorCommand(flags: DoctorFlags, wire: Wire): Promise<number> {
  const wiring = await wire();
  const prerequisites = await examine(wiring, flags).catch((error: unknown) => [broken('Examining this host', error)]);
  const status = prerequisites.every(({ met }) => met) ? 'passed' : 'blocked';
  const paint = painterFor(process.stdout);
  const lines = prerequisites.flatMap(({ name, met, state, fix }) => [
    `${markOf(met ? 'passed' : 'blocked', paint)} ${name}: ${printable(state)}`,
    ...(met ? [] : [`  ${fix}`]),
  ]);
  if (flags.json) printJson({ status, prerequisites });
  else process.stdout.write(`${lines.join('\n')}\n`);
  return exitCodes[status];
}
