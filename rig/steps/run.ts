import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { asFault, failed } from '../base/fault.js';
import { redactWritten } from '../base/redact.js';
import { describeEnding } from '../model/processes.js';
import { describeText, expand, type Variables } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import { someText } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import { inputStep } from './define.js';
import type { Witness } from './posted.js';

const programOf = ([program = '']: readonly string[], variables: Variables): string =>
  redactWritten(basename(expand(program, variables)));

/** Runs a command to its end. Its exit status witnesses it, and whatever it leaves running is stopped. */
export const run = inputStep({
  kind: 'run',
  keys: { run: values.command, status: values.wholeNumber(0, 255), output: someText },
  help: { run: 'A program and its arguments. No shell reads them' },
  isHeadless: () => true,
  starts: 'command started',
  ends: () => 'command exited',
  describe: (action, { session }) => programOf(action.run, session.variables),
  async prepare({ run: command, status = 0, output: wanted }, { session, deadline, send }) {
    const { variables } = session;
    const name = programOf(command, variables);
    return async () => {
      const owned = await send(() => session.startCommand(command));
      const output = (): string => [owned.output.stdout, owned.output.stderr].filter(Boolean).join('\n');
      // The output may hold anything, so no reason quotes it.
      const blame = (error: unknown): never => {
        throw Object.assign(asFault(error), { log: session.keepOutput(name, output) });
      };
      const witness: Witness = async (within) => {
        const ending = await within.race(owned.ended, { goal: `${name} to exit`, unmet: `${name} did not finish` });
        within.note(`${name} ${describeEnding(ending)}`);
        if (ending.status === status) return owned.endedAt ?? Number.NaN;
        throw failed(`${name} ${describeEnding(ending)}, and the plan expects status ${status}.`);
      };
      const finish = async (): Promise<void> => {
        await owned.stop();
        await deadline.race(owned.drained, { unmet: `${name} did not finish` });
        if (!wanted) return;
        if (owned.output.cut) throw failed(`${name} wrote more output than the rig keeps, so it cannot be checked.`);
        const text = stripVTControlCharacters(output()).replaceAll('\r\n', '\n').trim();
        if (!containsTokens(wanted, text, variables))
          throw failed(`The output of ${name} does not have ${describeText(wanted, variables)}.`);
      };
      return {
        postedAt: owned.startedAt,
        witness: (within) => witness(within).catch(blame),
        finish: () => finish().catch(blame),
      };
    };
  },
});
