import { randomBytes } from 'node:crypto';
import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { PathRecord } from '../../rig/process/host.js';
import type { Journal } from '../../rig/process/journal.js';

/** A socket's path has at most 107 bytes, and Chromium adds 45 to that of its temporary folder. */
const plainAndShort = /^[\w/.-]{1,52}$/;

/** A path under which sockets can be made, and be named in a D-Bus address. */
export async function shortPathTo(folder: string, journal: Journal): Promise<string> {
  if (plainAndShort.test(folder)) return folder;
  const path = `/tmp/apprig-${randomBytes(6).toString('hex')}`;
  journal.record<PathRecord>({ kind: 'path', path });
  await symlink(folder, path);
  return path;
}

/** Makes the app's folders, and gives the variables that name them. */
export async function freshFolders(home: string, scratch: string): Promise<Record<string, string>> {
  const folders = {
    XDG_CONFIG_HOME: join(home, '.config'),
    XDG_CACHE_HOME: join(home, '.cache'),
    XDG_DATA_HOME: join(home, '.local/share'),
    XDG_STATE_HOME: join(home, '.local/state'),
    XDG_RUNTIME_DIR: join(scratch, 'run'),
    TMPDIR: join(scratch, 'tmp'),
  };
  for (const folder of Object.values(folders)) await mkdir(folder, { recursive: true, mode: 0o700 });
  return { HOME: home, ...folders };
}

/** Java takes its home from the user's account, whatever HOME says. Any app may bring a Java of its own. */
export const withJavaHome = (home: string, options = ''): string =>
  `-Duser.home="${home.replaceAll('"', `"'"'"`)}" ${options}`.trim();
