import { painterFor } from '../reports/terminal.js';
import { markOf, printable } from '../reports/text.js';
import { messageOf } from '../rig/base/fault.js';
import { timerLateness, timerRemedy } from '../rig/base/timers.js';
import { duration } from '../rig/base/words.js';
import type { Consent, Prerequisite } from '../rig/ports/desktop.js';
import { startGuardedHost } from '../rig/process/guarded-host.js';
import type { Wiring } from '../rig/run/wiring.js';
import type { Outcome } from './outcome.js';
import type { Wire } from './wiring.js';

interface DoctorFlags extends Consent {
  request?: boolean;
}

const broken = (name: string, error: unknown): Prerequisite => ({
  name,
  met: false,
  state: messageOf(error),
  fix: 'Fix that, and run "apprig doctor" again.',
});

/** A frame has twice this many milliseconds. */
const mostLateness = 8;

async function timersPrerequisite(): Promise<Prerequisite> {
  const lateness = await timerLateness();
  const met = lateness <= mostLateness;
  const state = `${duration(lateness)} late${met ? '' : ', so scrolls cannot be measured, and budgets may be blocked'}`;
  return { name: 'Timers', met, optional: true, state, fix: timerRemedy };
}

async function examine(wiring: Wiring, flags: DoctorFlags): Promise<Prerequisite[]> {
  const { host, close } = await startGuardedHost(wiring.system, wiring.watchdog);
  const found: Prerequisite[] = [];
  try {
    // Every launch needs both the state folder and the temporary one, and this uses both.
    await host.scratchFolder().catch((error: unknown) => found.push(broken("The rig's folders", error)));
    const desktop = wiring.desktop(host, flags);
    if (flags.request)
      await desktop.requestGrants?.().catch((error: unknown) => found.push(broken('Asking for permissions', error)));
    found.unshift(...(await desktop.prerequisites()), await timersPrerequisite(), wiring.reader.prerequisite());
  } catch (error) {
    found.push(broken('Examining this host', error));
  }
  const { errors } = await close();
  return [...found, ...errors.map((error) => broken('Cleaning up', error))];
}

export async function execute(flags: DoctorFlags, wire: Wire): Promise<Outcome> {
  const wiring = await wire();
  const prerequisites = await examine(wiring, flags).catch((error: unknown) => [broken('Examining this host', error)]);
  const status = prerequisites.every(({ met, optional }) => met || optional) ? 'passed' : 'blocked';
  const paint = painterFor(process.stdout);
  const lines = prerequisites.flatMap(({ name, met, state, fix }) => [
    `${markOf(met ? 'passed' : 'blocked', paint)} ${name}: ${printable(state)}`,
    ...(met ? [] : [`  ${fix}`]),
  ]);
  return { status, document: { status, prerequisites }, lines };
}
