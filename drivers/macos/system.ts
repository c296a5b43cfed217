import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HostSystem } from '../../rig/process/host.js';
import { stopApp } from './app-family.js';
import { restoreAppearance } from './appearance.js';
import { restorePasteboard } from './clipboard.js';
import { restoreDefaults } from './defaults.js';
import { endingWatcher } from './ending.js';
import { releaseHeld } from './held.js';
import { type Ask, NativeHelper } from './helper.js';
import { resumeInstalled } from './installed.js';
import { type Mac, plainEnvironment, Tools } from './mac.js';
import { restoreSetting } from './system-settings.js';

export interface MacSystem extends HostSystem {
  mac: Mac;
  /** For calls that never wait for an app. Those that may go to a helper of their own. */
  ask: Ask;
}

export function macSystem(mac: Mac): MacSystem {
  let helper: NativeHelper | undefined;
  const current = (): NativeHelper => {
    // Cleanup needs the process table, so a helper that was lost is replaced.
    if (!helper || helper.lost) helper = new NativeHelper(mac.nativeEntry, plainEnvironment(mac));
    return helper;
  };
  const ask: Ask = (name, ...values) => {
    const { ask: first, child } = current();
    // One that was killed together with the rig may not yet be known to be lost.
    return first(name, ...values).catch((error: unknown) =>
      child.signalCode === 'SIGKILL' ? current().ask(name, ...values) : Promise.reject(error),
    );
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
    watchEnding: endingWatcher(ask),
    async listen(name) {
      // A token means something only to the process that got it.
      const token = await ask('listen', name);
      const owner = helper as NativeHelper;
      return {
        hasCome: () => owner.ask('hasCome', token),
        cancel: async () => void (owner.lost ?? (await owner.ask('stopListening', token))),
      };
    },
    undoers: {
      'mac-app': (record, host) => stopApp(host.system.processes, record),
      'held-input': (record) => releaseHeld(ask, record),
      pasteboard: (record) => restorePasteboard(ask, record),
      defaults: (record, host) => restoreDefaults(new Tools(mac, host), record),
      appearance: (record, host) => restoreAppearance(new Tools(mac, host), record),
      'keyboard-mode': (record, host) => restoreSetting(new Tools(mac, host), record),
      'crash-dialog': (record, host) => restoreSetting(new Tools(mac, host), record),
      'paused-app': (record, host) => resumeInstalled(new Tools(mac, host), record),
    },
    close: async () => helper?.close(),
  };
}
