import { chmod, lstat, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../base/fault.js';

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
    if (errorCode(error) !== 'EACCES') throw error;
    await makeWritable(path);
    await rm(path, { recursive: true, force: true });
  }
}
