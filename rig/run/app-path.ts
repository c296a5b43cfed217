import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import which from 'which';
import { blocked } from '../base/fault.js';
import type { AppUnderTest } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';

/**
 * Where the app is. A path is relative to the plan, or to the working folder when it comes from `--app`.
 * A bare name is looked for there first, and then on PATH. The result may not exist: the desktop says what to do then.
 */
export function locateApp(plan: AppUnderTest, platform: PlatformName, override?: string): string {
  const written = override ?? plan.app.path[platform];
  if (written === undefined)
    throw blocked(`The plan names no app for ${platform}. Add app.path.${platform}, or pass --app.`);
  const path = resolve(override === undefined ? plan.directory : '.', written.replace(/^~(?=\/)/, homedir));
  if (written.includes('/')) return path;
  const isBundle = written.endsWith('.app') && existsSync(path);
  return isBundle
    ? path
    : (which.sync(path, { nothrow: true }) ??
        which.sync(written, { nothrow: true }) ??
        (existsSync(path) ? path : written));
}
