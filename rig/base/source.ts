import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import StackUtils from 'stack-utils';

// Given a working folder, it would take that off each path.
const frames = new StackUtils({ cwd: '\0' });

/** Results name no home, so only a relative path comes through whole. */
export function pathForResults(file: string): string {
  const nearby = relative('.', file);
  return isAbsolute(file) && !nearby.startsWith('..') ? nearby : file;
}

/** The places in a stack that are the user's own code, innermost first. */
export function* sourceLinesOf(stack: string): Generator<{ file: string; line: number }, undefined> {
  for (const text of stack.split('\n').filter((one) => /^\s+at /.test(one))) {
    const { file = '', line } = frames.parseLine(text) ?? {};
    const path = file.startsWith('file:') ? fileURLToPath(file) : file;
    if (line !== undefined && isAbsolute(path) && !path.includes('/node_modules/'))
      yield { file: pathForResults(path), line };
  }
}

export const sourceLineOf = (stack: string): { file: string; line: number } | undefined =>
  sourceLinesOf(stack).next().value;
