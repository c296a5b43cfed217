import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { blocked, messageOf } from '../../rig/base/fault.js';
import type { AppSettings } from '../../rig/model/plan.js';
import { type Consent, type Desktop, type Launcher, requireAll } from '../../rig/ports/desktop.js';
import type { Host } from '../../rig/process/host.js';
import { setAppearance } from './appearance.js';
import { type Bundle, entitlementsOf, readBundle } from './bundle.js';
import { claimDesktop } from './claim.js';
import { copyBundle } from './copy.js';
import { backUpDefaults, type DefaultsRecord, requireNoBackup, resetDefaults } from './defaults.js';
import { framesPrerequisite } from './frames/watch.js';
import { refuseQuarantined, refuseRivals } from './guard.js';
import { pauseInstalled } from './installed.js';
import { launchOnMac } from './launch.js';
import { Tools } from './mac.js';
import { type Dictionary, readDictionary } from './plist.js';
import {
  backupPrerequisite,
  consentPrerequisite,
  hostPrerequisites,
  isDisposable,
  keyboardPrerequisites,
  reachPrerequisites,
  requestGrants,
} from './prerequisites.js';
import type { MacSystem } from './system.js';
import { allControls, setKeyboardMode, turnOffCrashDialog } from './system-settings.js';

const notIsolated = [
  'network',
  'keychain',
  'pasteboard',
  'privacy permissions',
  'other defaults domains',
  'files outside the home',
];

const keyboardNavigationOff = 'Keyboard navigation is off. For "audit" in a script, set "keyboardNavigation: true".';

const identityKeys = {
  sdk: 'DTSDKName',
  xcode: 'DTXcodeBuild',
  compiler: 'DTCompiler',
};

const identityOf = ({ info }: Bundle): Record<string, string> =>
  Object.fromEntries(
    Object.entries(identityKeys).flatMap(([name, key]) => (key in info ? [[name, String(info[key])]] : [])),
  );

async function seedOf({ defaults = {} }: AppSettings): Promise<Dictionary> {
  if (typeof defaults !== 'string') return defaults;
  return readDictionary(defaults).catch((error: unknown) => {
    throw blocked(`app.defaults names ${defaults}, which is not a property list that can be read: ${messageOf(error)}`);
  });
}

export function macDesktop(system: MacSystem, host: Host, consent: Consent): Desktop {
  // What has been taken already, since a comparison prepares two builds.
  let claim: Promise<void> | undefined;
  let awake: Promise<unknown> | undefined;
  const backups = new Map<string, DefaultsRecord>();

  /** Every refusal comes before the first change. */
  async function prepare(path: string, app: AppSettings, signal: AbortSignal): Promise<Launcher> {
    const tools = new Tools(system.mac, host, signal);
    requireAll([consentPrerequisite(consent)]);
    claim ??= claimDesktop(host, consent.waitsForDesktop === true, signal);
    await claim;
    requireAll(await hostPrerequisites(system, tools));
    const [original, seed] = [await readBundle(path), await seedOf(app)];
    await refuseQuarantined(tools, original);
    const entitlements = await entitlementsOf(tools, original);
    const isSandboxed = entitlements['com.apple.security.app-sandbox'] === true;
    // Where another build has left a container, `defaults` would back that up, and not what this build uses.
    const usesContainer =
      (isSandboxed || existsSync(join(system.mac.home, 'Library', 'Containers', original.id))) && !app.copy;
    if (usesContainer && !isDisposable(consent)) {
      throw blocked(
        `${isSandboxed ? 'The app is sandboxed' : 'A sandboxed build has this bundle id'}, so a run would use your real container. Set app.copy: true.`,
      );
    }
    const toPause = await refuseRivals(tools, original, app, consent);
    const { copy: bundle, lost } = app.copy
      ? await copyBundle(tools, original, entitlements)
      : { copy: original, lost: undefined };
    for (const { id } of [original, bundle]) if (!backups.has(id.toLowerCase())) requireNoBackup(tools, id);

    // A display that sleeps locks the screen. With -w, this ends with the rig even if no cleanup runs.
    awake ??= tools.start('caffeinate', '-d', '-i', '-w', String(host.self.pid));
    await awake;
    if (isDisposable(consent)) await turnOffCrashDialog(tools);
    for (const installed of toPause) await pauseInstalled(tools, installed, signal);
    const backup = backups.get(bundle.id.toLowerCase()) ?? (await backUpDefaults(tools, bundle.id));
    backups.set(bundle.id.toLowerCase(), backup);
    return {
      path: original.path,
      copy: app.copy ? bundle.path : undefined,
      executable: original.executable,
      identity: identityOf(original),
      debuggable: app.copy || entitlements['com.apple.security.get-task-allow'] === true,
      lostEntitlements: lost,
      tools: {},
      notIsolated: [...(usesContainer ? ['sandbox container'] : []), ...notIsolated],
      async launch(request, deadline) {
        const scoped = tools.on(request.host);
        // The owner may have opened one since the last launch, and its defaults must not change under it.
        await refuseRivals(scoped, original, app, {});
        const settings = {
          ...(await setAppearance(scoped, request.appearance, isDisposable(consent))),
          ...(request.keyboardNavigation && { AppleKeyboardUIMode: allControls }),
        };
        const tabDoubt = request.keyboardNavigation
          ? await setKeyboardMode(scoped, isDisposable(consent))
          : keyboardNavigationOff;
        // Defaults are not in the home, and a second start must find those that the first one saved.
        if (!request.homeIsUsed) await resetDefaults(scoped, backup, { ...settings, ...seed }, request.scratch);
        return launchOnMac(system, scoped, bundle, request, deadline, tabDoubt);
      },
    };
  }

  const tools = new Tools(system.mac, host);
  return {
    async osName() {
      const version = await tools.output('sw_vers', '-productVersion');
      const build = await tools.output('sw_vers', '-buildVersion');
      return `macOS ${version.trim()} (${build.trim()})`;
    },
    // Xcode notes its versions in Info.plist, so they are part of the identity.
    toolchainOf: async () => [],
    prerequisites: async () => [
      consentPrerequisite(consent),
      ...(await hostPrerequisites(system, tools)),
      ...(await reachPrerequisites(system, consent)),
      ...(await keyboardPrerequisites(system)),
      backupPrerequisite(tools),
      await framesPrerequisite(tools),
    ],
    requestGrants: () => requestGrants(system, () => createRequire(import.meta.url)('node-mac-permissions')),
    prepare,
  };
}
