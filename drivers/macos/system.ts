import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HostSystem } from '../../rig/process/host.js';
import { type AppRecord, stopApp } from './app-family.js';
import { type AppearanceRecord, restoreAppearance } from './appearance.js';
import { type DefaultsRecord, restoreDefaults } from './defaults.js';
import { type HeldRecord, releaseHeld } from './held.js';
import { type Ask, NativeHelper } from './helper.js';
import { type PausedRecord, resumeInstalled } from './installed.js';
import { type KeyboardModeRecord, restoreKeyboardMode } from './keyboard-mode.js';
import { type Mac, plainEnvironment, Tools } from './mac.js';

export interface MacSystem extends HostSystem {
  mac: Mac;
  /** For calls that never wait for an app. Those that may go to a helper of their own. */
  ask: Ask;
}

export function macSystem(mac: Mac): MacSystem {
  let helper: NativeHelper | undefined;
  const ask: Ask = (name, ...values) => {
    // Cleanup needs the process table, so a helper that was lost is replaced.
    if (!helper || helper.lost) helper = new NativeHelper(mac.nativeEntry, plainEnvironment(mac));
    return helper.ask(name, ...values);
  };
  return {
    platform: 'macos',
    mac,
    ask,
    stateFolder: join(mac.home, 'Library', 'Application Support', 'apprig'),
    // Under the account's own, a fresh home leaves no room for a socket's path of 104 bytes.
    temporaryFolder: tmpdir().startsWith('/var/folders/') ? '/tmp' : undefined,
    processes: {
      list: () => ask('listProcesses'),
      find: (pid) => ask('findProcess', pid),
      environment: (pid) => ask('environmentOf', pid),
      commandLine: (pid) => ask('commandLineOf', pid),
      zombies: () => ask('listZombies'),
    },
    counters: (pid) => ask('countersOf', pid),
    activity: (pid) => ask('activityOf', pid),
    async listen(name) {
      // A token means something only to the process that got it.
      const token = await ask('listen', name);
      const owner = helper as NativeHelper;
      return {
        hasCome: () => owner.ask('hasCome', token),
        cancel: async () => void (owner.lost ?? (await owner.ask('stopListening', token))),
      };
    },
    async undo(record, host) {
      const tools = new Tools(mac, host);
      if (record.kind === 'mac-app') return stopApp(host.system.processes, record as AppRecord);
      if (record.kind === 'held-input') return releaseHeld(ask, record as HeldRecord);
      if (record.kind === 'defaults') return restoreDefaults(tools, record as DefaultsRecord);
      if (record.kind === 'appearance') return restoreAppearance(tools, record as AppearanceRecord);
      if (record.kind === 'keyboard-mode') return restoreKeyboardMode(tools, record as KeyboardModeRecord);
      if (record.kind === 'paused-app') return resumeInstalled(tools, record as PausedRecord);
      throw new Error(
        `This version of apprig cannot undo a change of kind "${record.kind}". Run "clean" with the version that made it.`,
      );
    },
    close: async () => helper?.close(),
  };
}
