import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, readdir, readlink, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';

export async function hashFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

/** A hash of the names and contents in a folder. Links count as they do when it is copied. */
export async function hashTree(path: string, links: 'follow links' | 'keep links' = 'follow links'): Promise<string> {
  const stats = await (links === 'keep links' ? lstat : stat)(path);
  if (stats.isSymbolicLink()) return `link to ${await readlink(path)}`;
  if (stats.isFile()) return hashFile(path);
  if (!stats.isDirectory()) throw new Error(`${path} is neither a file nor a folder`);
  const hash = createHash('sha256').update('folder\0');
  for (const name of (await readdir(path)).sort()) hash.update(`${name}\0${await hashTree(join(path, name), links)}\0`);
  return hash.digest('hex');
}
