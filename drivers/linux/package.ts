import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { AppPackage } from '../../rig/ports/package.js';
import { architecturesOfElf } from './elf.js';

/** On Linux a build is an executable, with its manifest near the file itself and not near a link to it. */
export async function openExecutable(path: string): Promise<AppPackage> {
  const executable = await realpath(path);
  return {
    platform: 'linux',
    path,
    root: dirname(executable),
    executable,
    architectures: () => architecturesOfElf(executable),
  };
}
