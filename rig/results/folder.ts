import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { errorCode, InvalidInput, messageOf } from '../base/fault.js';
import type { ProcessIdentity } from '../model/processes.js';

/** Says that the rig made this folder, and claims it: only one run can create the file. */
export const ownershipMarker = '.apprig';
export const usualParent = 'apprig-runs';

export interface Marker {
  createdAt: string;
  /** The rig that writes here. Its executable's path would not be safe to publish. */
  owner?: Pick<ProcessIdentity, 'pid' | 'started'>;
}

export const asFileName = (name: string): string => name.replace(/[^\p{L}\p{N}_-]+/gu, '_');

/** A program may start several runs within a second. */
let claimed = 0;

export class ResultFolder {
  private readonly taken = new Set<string>();
  private readonly root: string;

  private constructor(readonly path: string) {
    this.root = resolve(path);
  }

  /** Takes `wanted`, which must be new or empty, or else a new folder under `apprig-runs/`. */
  static async claim(wanted?: string, owner?: ProcessIdentity): Promise<ResultFolder> {
    const marker: Marker = {
      createdAt: new Date().toISOString(),
      owner: owner && { pid: owner.pid, started: owner.started },
    };
    const stamp = marker.createdAt.slice(0, 19).replaceAll(':', '-');
    const path = wanted ?? join(usualParent, `${stamp}-${process.pid}${claimed++ > 0 ? `-${claimed}` : ''}`);
    const inUse = new InvalidInput(
      `${path} is not empty. Results go into a new or empty folder, so that none are lost.`,
    );
    try {
      await mkdir(path, { recursive: true });
      if ((await readdir(path)).length > 0) throw inUse;
      await writeFile(join(path, ownershipMarker), `${JSON.stringify(marker)}\n`, {
        flag: 'wx',
      }).catch((error: unknown) => Promise.reject(errorCode(error) === 'EEXIST' ? inUse : error));
      await mkdir(join(path, 'evidence'));
      await mkdir(join(path, 'private'), { mode: 0o700 });
    } catch (error) {
      throw error === inUse ? inUse : new InvalidInput(`Cannot use ${path} for results: ${messageOf(error)}`);
    }
    return new ResultFolder(path);
  }

  /** A path within the folder that no other file has, whatever a scenario is called. */
  newFile(area: 'evidence' | 'private', name: string, extension: string): string {
    const stem = `${area}/${asFileName(name).slice(-60)}`;
    let file = `${stem}.${extension}`;
    for (let copy = 2; this.taken.has(file.toLowerCase()); copy += 1) file = `${stem}.${copy}.${extension}`;
    this.taken.add(file.toLowerCase());
    return file;
  }

  absolute(file: string): string {
    return join(this.root, file);
  }
}
