// The other end of `launch`: a run of one scenario, whose script is the program at the far end of the channel.

import { readFile } from 'node:fs/promises';
import { InvalidInput, messageOf } from '../rig/base/fault.js';
import { sourceLineOf } from '../rig/base/source.js';
import type { Plan } from '../rig/model/plan.js';
import { RemoteScript, type Script, type ScriptMessage } from '../rig/model/script.js';
import { planOf } from '../rig/plan/load.js';
import { runJob } from './jobs.js';
import type { FromSession, SessionEnd, SessionStart, ToSession } from './session-messages.js';
import type { Wire } from './wiring.js';

/** A failure to send means that the caller is gone, which ends the run. */
const send = (message: FromSession): Promise<unknown> =>
  new Promise((sent) => (process.connected ? process.send?.(message, undefined, undefined, sent) : sent(undefined)));

async function planFor({ plan, name, scenario, stack }: SessionStart, start: Script['start']): Promise<Plan> {
  const { file = 'launch', line = 1 } = sourceLineOf(stack) ?? {};
  const source = await readFile(file, 'utf8').catch(() => '');
  const definition = { ...plan, scenarios: { [name]: { ...scenario, steps: new RemoteScript(start) } } };
  return planOf(definition, file, { source, lineOf: () => line, directory: process.cwd() });
}

export function serveSession(wire: Wire): void {
  const interruption = new AbortController();
  let tell = (_: ScriptMessage): void => {};

  async function run(request: SessionStart): Promise<SessionEnd> {
    let out = '';
    const plan = await planFor(request, (toRig, { home }) => {
      tell = toRig;
      void send({ type: 'ready', home, out });
      // A failure is told once it has been looked into, and the reports are written.
      return (answer) => void (answer.type === 'done' && send(answer));
    });
    const wiring = await wire();
    const view = (folder: string) => () => {
      out = folder;
    };
    const job = runJob(
      plan,
      { ...request.settings, waitsForDesktop: true },
      { wiring, signal: interruption.signal, view },
    );
    const { result } = await job.finally(() => wiring.system.close?.());
    return { type: 'finished', result, out };
  }

  const end = (message: SessionEnd): Promise<never> => send(message).then(() => process.exit());
  const fail = (error: unknown): Promise<never> =>
    end({ type: 'error', message: messageOf(error), isInvalid: error instanceof InvalidInput });
  // Nothing can be trusted after an error that nobody caught, so cleanup is left to the watchdog.
  process.on('uncaughtException', fail);
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM', 'SIGHUP']) process.on(event, () => interruption.abort());
  if (!process.connected) interruption.abort();
  process.on('message', (message: ToSession) => {
    if (message.type === 'start') run(message).then(end, fail);
    else if (message.type === 'interrupt') interruption.abort();
    else tell(message);
  });
}
