import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { asFault, failed } from '../base/fault.js';
import type { Input } from '../model/plan.js';
import { describeEnding } from '../model/processes.js';
import { describeText, expand, type Variables } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import type { Prepared, StepContext } from './context.js';

type Run = Extract<Input, { kind: 'run' }>;

export const programOf = ({ command: [program = ''] }: Run, variables: Variables): string =>
  basename(expand(program, variables));

/** Runs a command to its end. Its exit status witnesses it, and whatever it leaves running is stopped. */
export function prepareCommand(run: Run, { session, deadline, send }: StepContext): Prepared {
  const { variables } = session;
  const name = programOf(run, variables);
  return async () => {
    const owned = await send(() => session.start(run.command));
    const output = (): string => [owned.output.stdout, owned.output.stderr].filter(Boolean).join('\n');
    // The output may hold anything, so no reason quotes it. It is saved as the pass ends, with its last words.
    const blame = (error: unknown): never => {
      const log = session.newFile('private', name, 'log');
      session.run.host.journal.defer(() => writeFile(session.run.folder.absolute(log), output(), { mode: 0o600 }));
      throw Object.assign(asFault(error), { log });
    };
    const witness = async (): Promise<number> => {
      const ending = await deadline.race(owned.ended, { unmet: `${name} did not finish` });
      if (ending.status === run.status) return owned.endedAt ?? Number.NaN;
      throw failed(`${name} ${describeEnding(ending)}, and the plan expects status ${run.status}.`);
    };
    const finish = async (): Promise<void> => {
      await owned.stop();
      await deadline.race(owned.drained);
      if (!run.output) return;
      if (owned.output.cut) throw failed(`${name} wrote more output than the rig keeps, so it cannot be checked.`);
      const text = stripVTControlCharacters(output()).replaceAll('\r\n', '\n').trim();
      if (!containsTokens(run.output, text, variables))
        throw failed(`The output of ${name} does not have ${describeText(run.output, variables)}.`);
    };
    return { postedAt: owned.startedAt, witness: () => witness().catch(blame), finish: () => finish().catch(blame) };
  };
}
