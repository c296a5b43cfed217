import { basename } from 'node:path';
import { asFault, failed } from '../base/fault.js';
import type { Scenario } from '../model/plan.js';
import { describeEnding } from '../model/processes.js';
import type { Session } from '../session/session.js';

/** Starts the scenario's `load`. Gives what throws if that has ended, and lets it end from then on. */
export async function startLoad(session: Session, { load: command }: Scenario): Promise<() => Promise<void>> {
  const { workspace, context, app } = session;
  if (!command) return async () => {};
  const log = workspace.newFile('private', 'load', 'log');
  const load = await workspace.start(command, app?.launch.environment, log).catch((error: unknown) => {
    throw Object.assign(asFault(error), { check: 'load' });
  });
  let isNeeded = true;
  const watched = load.ended.then((ending) => {
    const reason = `The load, ${basename(command[0] ?? '')}, ${describeEnding(ending)}. It must run until the last cycle is over.`;
    if (isNeeded) session.stop(Object.assign(failed(reason), { log }), 'load');
  });
  return async () => {
    // The news of its end may still be on its way.
    if (!(await context.host.system.processes.find(load.pid))) await watched;
    session.signal.throwIfAborted();
    isNeeded = false;
  };
}
