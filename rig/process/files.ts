import { existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { chmod, lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { blocked, errorCode, type Fault, messageOf } from '../base/fault.js';

/** The system's reason, without the call and the path that Node adds to it. */
export const causeOf = (error: unknown): string => /^E[A-Z]+: ([^,]+),/.exec(messageOf(error))?.[1] ?? messageOf(error);

/** Replaces a file whole or not at all. write-file-atomic takes a short write, as on a disk that fills up, for a whole one. */
export function replaceFile(file: string, contents: string | Buffer, mode?: number): void {
  const draft = `${file}.${process.pid}.part`;
  try {
    writeFileSync(draft, contents, { mode, flush: true });
    renameSync(draft, file);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  }
}

export const noTemporaryFolder = (folder: string, error: unknown): Fault =>
  blocked(
    `The temporary folder ${folder} cannot be used: ${causeOf(error)}. Set TMPDIR to a folder that exists and that you can write to.`,
  );

/** Lets the owner change everything in a tree. Links are not followed. */
export async function makeWritable(path: string): Promise<void> {
  const stats = await lstat(path);
  if (stats.isFile()) await chmod(path, stats.mode | 0o600);
  if (!stats.isDirectory()) return;
  await chmod(path, stats.mode | 0o700);
  for (const name of await readdir(path)) await makeWritable(join(path, name));
}

/** Removes a tree, also where an app has left read-only folders in it. */
export async function removeTree(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch (error) {
    // A folder that could not be made is not there to remove.
    if (errorCode(error) === 'ENOTDIR') return;
    if (errorCode(error) !== 'EACCES') throw error;
    await makeWritable(path);
    await rm(path, { recursive: true, force: true });
  }
}
