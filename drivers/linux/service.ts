import { basename } from 'node:path';
import type { Deadline } from '../../rig/base/deadline.js';
import { blocked } from '../../rig/base/fault.js';
import { describeEnding } from '../../rig/model/processes.js';
import type { Host, OwnedProcess } from '../../rig/process/host.js';
import type { Command } from '../../rig/process/spawn.js';

/** Starts a server and waits until it is ready: by default, until it has printed a line. */
export async function startService(
  host: Host,
  command: Command,
  deadline: Deadline,
  isReady = async ({ output }: OwnedProcess): Promise<boolean> => output.stdout.includes('\n'),
): Promise<OwnedProcess> {
  const name = basename(command.file);
  deadline.signal.throwIfAborted();
  const service = await host.start(command);
  await deadline.poll({ unmet: `${name} did not become ready`, status: 'blocked' }, async () => {
    if (!service.ending) return isReady(service);
    await service.drained;
    throw blocked(
      `${name} ${describeEnding(service.ending)} as it started: ${service.output.stderr.trim().slice(-500)}`,
    );
  });
  return service;
}
