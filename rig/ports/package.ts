import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { PlatformName } from '../model/platform.js';

/** A build on disk, which can be read without a desktop, and maybe on another platform than its own. */
export interface AppPackage {
  platform: PlatformName;
  path: string;
  /** What a manifest's path is relative to. */
  root: string;
  executable: string;
  /** The package's own description of itself, and which of its keys are the app's fields. */
  plist?: { values: object; keys: Record<string, string> };
  architectures(): Promise<string[]>;
  /** Why one of its programs cannot run on this host. */
  obstacleTo?(program: string): Promise<string | undefined>;
  /** Throws a `Fault` unless the signature is valid. Absent where packages are not signed. */
  requireSignature?(): Promise<void>;
}

/** A build that is one file. Its manifest is near the file itself, and not near a link to it. */
export async function openExecutable(
  platform: PlatformName,
  path: string,
  architecturesOf: (file: string) => Promise<string[]>,
): Promise<AppPackage> {
  const executable = await realpath(path);
  return { platform, path, root: dirname(executable), executable, architectures: () => architecturesOf(executable) };
}
