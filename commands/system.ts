import { userInfo } from 'node:os';
import { fileURLToPath } from 'node:url';
import type { MacSystem } from '../drivers/macos/system.js';
import { InvalidInput } from '../rig/base/fault.js';
import type { System } from '../rig/process/system.js';

export async function systemOfThisPlatform(): Promise<System | MacSystem> {
  if (process.platform === 'linux') return (await import('../drivers/linux/system.js')).linuxSystem();
  if (process.platform !== 'darwin') throw new InvalidInput(`apprig has no driver for ${process.platform}.`);
  return (await import('../drivers/macos/system.js')).macSystem({
    locate: (program) => program,
    nativeEntry: fileURLToPath(new URL('macos-native.js', import.meta.url)),
    recorderSource: fileURLToPath(new URL('../../drivers/macos/frames/recorder', import.meta.url)),
    // The account's own, whatever HOME says: that is where its defaults and crash reports are.
    home: userInfo().homedir,
    // The longest that other projects have seen is 12 s.
    longestReportDelay: 15_000,
    identifyCrash: (await import('../profiles/apple/crash/ips.js')).identifyCrash,
    shortcutRest: 600,
  });
}
