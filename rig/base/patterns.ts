import { createContext, Script } from 'node:vm';
import { blocked, errorCode } from './fault.js';
import { redactWritten } from './redact.js';
import { count, duration } from './words.js';

const searchLimit = 2000;
const fewTries = 2_000_000;

let guard: { script: Script; context: object } | undefined;

/** An upper bound on the ways in which a pattern can be laid over a text, from every start. */
function mostTries({ source }: RegExp, { length }: string): number {
  const syntax = source.replace(/\\./g, '_');
  if (/\)[*+{]/.test(syntax)) return Infinity;
  const times = (sign: RegExp): number => syntax.match(sign)?.length ?? 0;
  return (length + 1) ** (1 + times(/[*+{]/g)) * 2 ** times(/[?|]/g);
}

/** A pattern that backtracks can run for years, and meanwhile no deadline or Ctrl-C is seen. */
export function search(pattern: RegExp, text: string): RegExpExecArray | null {
  // The limit costs a thread, which would show in a timing.
  if (mostTries(pattern, text) <= fewTries) return pattern.exec(text);
  guard ??= { script: new Script('pattern.exec(text)'), context: createContext() };
  try {
    return guard.script.runInContext(Object.assign(guard.context, { pattern, text }), { timeout: searchLimit });
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw blocked(
      `The pattern /${redactWritten(pattern.source)}/ took over ${duration(searchLimit)} on ${count(text.length, 'character')}. Write it so that text can match in only one way, as \\w+ does and (\\w+)+ does not.`,
    );
  }
}
