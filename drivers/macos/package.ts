import { createReadStream } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { blocked, failed, messageOf } from '../../rig/base/fault.js';
import type { AppPackage } from '../../rig/ports/package.js';
import { complaintOf } from '../../rig/process/host.js';
import { infoFileOf } from './bundle.js';
import type { Tools } from './mac.js';
import { readDictionary } from './plist.js';

const keys = {
  version: 'CFBundleShortVersionString',
  build: 'CFBundleVersion',
  bundleId: 'CFBundleIdentifier',
  name: 'CFBundleName',
};

const cpuTypes = new Map([
  [0x01000007, 'x86_64'],
  [0x0100000c, 'arm64'],
]);

/** The size of an entry in a universal file's table, by the file's magic number. */
const entrySizes = new Map([
  [0xcafebabe, 20],
  [0xcafebabf, 32],
]);

/** From a Mach-O file's header. Any other file has none. */
export async function architecturesOfMachO(file: string): Promise<string[]> {
  const head = Buffer.concat([await buffer(createReadStream(file, { end: 4095 }))], 4096);
  const entrySize = entrySizes.get(head.readUInt32BE(0));
  const types = entrySize
    ? Array.from({ length: Math.min(head.readUInt32BE(4), 100) }, (_, index) =>
        head.readUInt32BE(8 + index * entrySize),
      )
    : head.readUInt32LE(0) === 0xfeedfacf
      ? [head.readUInt32LE(4)]
      : [];
  return types.flatMap((type) => cpuTypes.get(type) ?? []);
}

/** Reads a bundle. Without `tools`, the host is not a Mac. */
export async function openBundle(written: string, tools?: Tools): Promise<AppPackage> {
  const path = await realpath(written);
  const values = await readDictionary(infoFileOf(path)).catch((error: unknown) => {
    throw failed(`${written} has no Contents/Info.plist that can be read: ${messageOf(error)}`);
  });
  const executable = join(path, 'Contents', 'MacOS', String(values.CFBundleExecutable));
  return {
    platform: 'macos',
    path,
    root: path,
    executable,
    plist: { values, keys },
    architectures: () =>
      architecturesOfMachO(executable).catch((error: unknown) => {
        throw failed(`The bundle's executable cannot be read: ${messageOf(error)}`);
      }),
    async obstacleTo(program) {
      const isForMac = !tools && (await architecturesOfMachO(program).catch(() => [])).length > 0;
      return isForMac ? 'it runs only on macOS.' : undefined;
    },
    async requireSignature() {
      if (!tools) throw blocked('Only macOS can check a signature.');
      const result = await tools.attempt('codesign', '--verify', '--deep', '--strict', path);
      if (result.status !== 0) throw failed(`The signature is not valid. ${complaintOf('codesign', result)}`);
    },
  };
}
