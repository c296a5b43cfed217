import { blocked } from '../../rig/base/fault.js';
import type { ProcessIdentity, ProcessInfo } from '../../rig/model/processes.js';
import type { LaunchedApp } from './launched-app.js';

// A service of the system's draws an app's Open and Save panels and takes their keys. Their elements are the app's.

/** The newest service that works for this process. */
export async function panelServiceOf({ system }: LaunchedApp, one: ProcessIdentity): Promise<ProcessInfo | undefined> {
  return (await system.ask('panelServices'))
    .filter(({ client, started }) => client === one.pid && started >= one.started)
    .sort((a, b) => a.started - b.started)
    .at(-1);
}

/** Whether a service runs that works for the app, or of which macOS does not say for whom. */
export async function mayHavePanels({ system, main, members }: LaunchedApp): Promise<boolean> {
  const services = (await system.ask('panelServices')).filter(({ started }) => started >= main.started);
  const own = services.length > 0 ? await members() : [];
  return services.some(({ client }) => client === undefined || own.some(({ pid }) => pid === client));
}

/**
 * Of these owners of windows, the services that work for the app, each with the member that it works for.
 * Throws if one may or may not: a check that no panel is open must not pass on that.
 */
export async function panelClients(
  { system, main }: LaunchedApp,
  pids: number[],
  members: readonly ProcessIdentity[],
): Promise<Map<number, ProcessIdentity>> {
  const clients = new Map<number, ProcessIdentity>();
  for (const { pid, started, client } of await system.ask('panelServices', pids)) {
    if (started < main.started) continue;
    if (client === undefined)
      throw blocked('An Open or Save panel is on screen, and macOS does not say whose it is, so it cannot be driven.');
    const member = members.find((one) => one.pid === client);
    if (member) clients.set(pid, member);
  }
  return clients;
}
