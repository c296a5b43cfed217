import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { blocked, messageOf } from '../../rig/base/fault.js';
import type { ProcessInfo, ProcessTable } from '../../rig/model/processes.js';
import { complaintOf } from '../../rig/process/host.js';
import type { Tools } from './mac.js';
import { type Dictionary, parseDictionary, readDictionary } from './plist.js';

export interface Bundle {
  /** Both paths have their links resolved, as the system reports those of a process. */
  path: string;
  executable: string;
  id: string;
  info: Dictionary;
}

export const infoFileOf = (bundle: string): string => join(bundle, 'Contents', 'Info.plist');

export async function readBundle(written: string): Promise<Bundle> {
  if (!existsSync(written))
    throw blocked(`There is no app at ${written}. Build it, or correct app.path, which is relative to the plan.`);
  try {
    const path = await realpath(written);
    const info = await readDictionary(infoFileOf(path));
    const { CFBundleIdentifier: id, CFBundleExecutable: name } = info;
    // The id becomes an argument of `defaults`, which would take a path or a flag for something else.
    if (typeof id !== 'string' || !/^\w[\w.-]*$/.test(id) || id === 'NSGlobalDomain')
      throw new Error('it has no valid CFBundleIdentifier');
    if (typeof name !== 'string') throw new Error('it has no CFBundleExecutable');
    return { path, id, info, executable: await realpath(join(path, 'Contents', 'MacOS', name)) };
  } catch (error) {
    throw blocked(`${written} is not an app bundle that can be launched: ${messageOf(error)}`);
  }
}

export async function entitlementsOf(tools: Tools, { path }: Bundle): Promise<Dictionary> {
  const result = await tools.attempt('codesign', '--display', '--entitlements', '-', '--xml', path);
  if (result.stderr.includes('not signed at all')) return {};
  if (result.status !== 0)
    throw blocked(`The app's entitlements could not be read. ${complaintOf('codesign', result)}`);
  const xml = result.stdout.replaceAll('\0', '').trim();
  return xml === '' ? {} : parseDictionary(xml);
}

export interface RunningBundle {
  process: ProcessInfo;
  path: string;
  id: string;
}

/** This user's running apps that have one of these bundle ids, in which case does not count. */
export async function runningBundles(
  table: ProcessTable,
  ids: readonly string[],
  like?: Bundle,
): Promise<RunningBundle[]> {
  const found: RunningBundle[] = [];
  for (const process of await table.list()) {
    const path = /^(.*\.app)\/Contents\/MacOS\/[^/]+$/.exec(process.executable)?.[1];
    if (!path) continue;
    const bundle = await readBundle(path).catch(() => undefined);
    // One that was deleted while it runs has only its name to go by.
    const own = bundle
      ? bundle.executable === process.executable && bundle.id
      : like && basename(like.executable) === basename(process.executable) && like.id;
    const id = ids.find((wanted) => own && wanted.toLowerCase() === own.toLowerCase());
    if (id) found.push({ process, path, id });
  }
  return found;
}
