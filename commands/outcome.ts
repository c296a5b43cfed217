import { fstatSync, writeFileSync } from 'node:fs';
import { blocked, errorCode } from '../rig/base/fault.js';
import { causeOf } from '../rig/process/files.js';

export const exitCodes = { passed: 0, failed: 1, blocked: 2, inconclusive: 2, invalid: 2 } as const;

export interface JsonFlag {
  json?: boolean;
}

/** What a command has to say at its end. */
export interface Outcome {
  /** Decides the exit code. */
  status: keyof typeof exitCodes | 'running' | 'interrupted';
  /** What `--json` prints in place of the lines. */
  document?: object;
  lines: string[];
  /** With `--json`, the lines then go to standard error. */
  alwaysShowsLines?: boolean;
}

const readerHasLeft = (error: unknown): boolean =>
  process.stdout.isTTY || ['EPIPE', 'ECONNRESET', 'ERR_STREAM_DESTROYED'].includes(errorCode(error) ?? '');

/** Writes lines to standard output, and throws if they were lost. A reader may leave early, as `head` does. */
async function print(lines: readonly string[]): Promise<void> {
  const { stdout } = process;
  const text = `${lines.join('\n')}\n`;
  try {
    // Node's stream takes a short write to a file, as on a disk that fills up, for a whole one.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else await new Promise<void>((done, fail) => stdout.write(text, (error) => (error ? fail(error) : done())));
  } catch (error) {
    if (readerHasLeft(error)) return;
    throw blocked(`Cannot write to standard output: ${causeOf(error)}. Send it to a place that has room for it.`);
  }
}

export const printJson = (document: object): Promise<void> => print([JSON.stringify(document, undefined, 2)]);

export async function printOutcome({ document, lines, alwaysShowsLines }: Outcome, { json }: JsonFlag): Promise<void> {
  if (json && document) await printJson(document);
  else if (lines.length > 0) await print(lines);
  if (json && alwaysShowsLines) process.stderr.write(`${lines.join('\n')}\n`);
}
