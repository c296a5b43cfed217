import { constants } from 'node:fs';
import { mkdir, mkdtemp, readFile, rename, rm, rmdir, utimes, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { now } from '../base/clock.js';
import { blocked, errorCode, Fault, failed, messageOf } from '../base/fault.js';
import { count, quote } from '../base/words.js';
import { expand, type Variables } from '../model/text.js';
import type { StepContext, StepSession } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { locateInHome } from './home-path.js';
import { type FileWrite, fileWrites } from './write-schema.js';

const { O_WRONLY, O_CREAT, O_APPEND, O_TRUNC, O_NONBLOCK } = constants;

const eachFile = (files: readonly FileWrite[], variables: Variables): [FileWrite, Variables][] =>
  files.flatMap((file) =>
    Array.from({ length: file.count ?? 1 }, (_, index): [FileWrite, Variables] => [
      file,
      { ...variables, index: String(index + 1) },
    ]),
  );

function describeWrite(files: readonly FileWrite[], variables: Variables): string {
  const all = eachFile(files, variables).map(([{ path }, own]) => quote(expand(path, own)));
  const verb = files.every(({ mode }) => mode === 'delete') ? 'Deleting' : 'Writing';
  return `${verb} ${all.length === 1 ? all[0] : count(all.length, 'file')}`;
}

async function contentsOf(
  { text = '', from }: FileWrite,
  variables: Variables,
  { directory }: StepSession,
): Promise<Buffer | string> {
  if (from === undefined) return expand(text, variables);
  return readFile(resolve(directory, expand(from, variables))).catch((error: unknown) => {
    throw blocked(`The fixture ${quote(from)} cannot be read: ${messageOf(error)}`);
  });
}

/** Changes files in the fresh home. The app may take a file away at once, so the system's word is the witness. */
async function prepareWrite(files: readonly FileWrite[], { session, deadline, send }: StepContext): Promise<Prepared> {
  const all = eachFile(files, session.variables);
  const sharedTime = all.length > 1 ? new Date() : undefined;
  const staging = await mkdtemp(join(session.scratch, 'staging-'));

  const prepare = async (file: FileWrite, variables: Variables, staged: string): Promise<() => Promise<void>> => {
    const path = await locateInHome(session.home, expand(file.path, variables));
    if (file.mode === 'delete') return () => rm(path, { recursive: true });
    const [contents, time] = [await contentsOf(file, variables, session), file.modified ?? sharedTime];
    const save = async (to: string, how: number): Promise<void> => {
      // Without O_NONBLOCK, a pipe that nobody reads would hang a thread for good.
      await writeFile(to, contents, { flag: O_WRONLY | O_CREAT | O_NONBLOCK | how });
      if (time) await utimes(to, time, time);
    };
    // A file with a set time is moved into place too, so that the app never sees it with another.
    const isMoved = file.mode === 'replace' || (file.mode === 'create' && time !== undefined);
    if (isMoved) await save(staged, O_TRUNC);
    return async () => {
      await mkdir(dirname(path), { recursive: true });
      await (isMoved ? rename(staged, path) : save(path, file.mode === 'append' ? O_APPEND : O_TRUNC));
    };
  };

  const changes: (() => Promise<void>)[] = [];
  for (const [index, [file, variables]] of all.entries()) {
    const blame = (error: unknown): never => {
      if (error instanceof Fault) throw error;
      const why = errorCode(error) === 'ENOENT' ? 'there is no such file' : messageOf(error).split(',')[0];
      throw failed(`Cannot ${file.mode} ${quote(expand(file.path, variables))}: ${why}.`);
    };
    deadline.signal.throwIfAborted();
    const change = await prepare(file, variables, join(staging, String(index))).catch(blame);
    changes.push(() => change().catch(blame));
  }
  return () =>
    send(async () => {
      const postedAt = now();
      for (const change of changes) {
        deadline.signal.throwIfAborted();
        await change();
      }
      const doneAt = now();
      return { postedAt, witness: async () => doneAt, finish: () => rmdir(staging) };
    });
}

export const write = inputStep({
  kind: 'write',
  keys: { write: fileWrites },
  help: { write: 'Changes files in the fresh home' },
  example: '{ path: Inbox/done.txt, text: Finished }',
  isHeadless: () => true,
  ownVariables: (action) => (action.write.some((file) => file.count) ? ['index'] : []),
  starts: 'first file about to change',
  ends: () => 'last file changed',
  describe: (action, { session }) => describeWrite(action.write, session.variables),
  prepare: (action, context) => prepareWrite(action.write, context),
});
