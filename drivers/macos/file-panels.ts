import { blocked } from '../../rig/base/fault.js';
import type { ProcessIdentity, ProcessInfo } from '../../rig/model/processes.js';
import type { Ask } from './helper.js';

// A service of the system's draws an app's Open and Save panels and takes their keys. Their elements are the app's.

/** The services that work for any of these processes, oldest first. */
export async function panelServicesOf(ask: Ask, clients: readonly ProcessIdentity[]): Promise<ProcessInfo[]> {
  return (await ask('panelServices'))
    .filter(({ client, started }) => clients.some((one) => one.pid === client && one.started <= started))
    .sort((a, b) => a.started - b.started);
}

/** Whether a service runs that works for the app, or of which macOS does not say for whom. */
export async function mayHavePanels(
  ask: Ask,
  main: ProcessIdentity,
  members: () => Promise<ProcessIdentity[]>,
): Promise<boolean> {
  const services = (await ask('panelServices')).filter(({ started }) => started >= main.started);
  const own = services.length > 0 ? await members() : [];
  return services.some(({ client }) => client === undefined || own.some(({ pid }) => pid === client));
}

/**
 * Of these owners of windows, the services that work for the app, each with the member that it works for.
 * Throws if one may or may not: a check that no panel is open must not pass on that.
 */
export async function panelClients(
  ask: Ask,
  pids: number[],
  main: ProcessIdentity,
  members: readonly ProcessIdentity[],
): Promise<Map<number, ProcessIdentity>> {
  const clients = new Map<number, ProcessIdentity>();
  for (const { pid, started, client } of await ask('panelServices', pids)) {
    if (started < main.started) continue;
    if (client === undefined)
      throw blocked('An Open or Save panel is on screen, and macOS does not say whose it is, so it cannot be driven.');
    const member = members.find((one) => one.pid === client);
    if (member) clients.set(pid, member);
  }
  return clients;
}
