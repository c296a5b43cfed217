import { createContext, Script } from 'node:vm';
import { blocked, errorCode } from '../fault.js';
import { count, duration } from '../words.js';

const searchLimit = 2000;
const shortText = 100;

let guard: { script: Script; context: object } | undefined;

/** A pattern that backtracks can run for years, and meanwhile no deadline or Ctrl-C is seen. */
export function search(pattern: RegExp, text: string): RegExpExecArray | null {
  // The limit costs a thread, which would show in a timing. Without a repeated group, short text is safe.
  if (text.length <= shortText && !/\)[*+{]/.test(pattern.source)) return pattern.exec(text);
  guard ??= { script: new Script('pattern.exec(text)'), context: createContext() };
  try {
    return guard.script.runInContext(Object.assign(guard.context, { pattern, text }), { timeout: searchLimit });
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw blocked(
      `The pattern /${pattern.source}/ took over ${duration(searchLimit)} on ${count(text.length, 'character')}. Write it so that text can match in only one way, as \\w+ does and (\\w+)+ does not.`,
    );
  }
}
