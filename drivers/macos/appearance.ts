import { pollFor } from '../../rig/base/deadline.js';
import { blocked, messageOf } from '../../rig/base/fault.js';
import type { Appearance } from '../../rig/model/plan.js';
import type { Tools } from './mac.js';
import type { Dictionary } from './plist.js';

type SystemWide = Exclude<Appearance, 'light'>;

export interface AppearanceRecord {
  kind: 'appearance';
  setting: SystemWide;
  /** What `defaults read` gave before the change. Absent if the key was. */
  was?: string;
}

const keyOf: Record<SystemWide, [domain: string, key: string]> = {
  dark: ['-g', 'AppleInterfaceStyle'],
  'high-contrast': ['com.apple.universalaccess', 'increaseContrast'],
  'reduced-transparency': ['com.apple.universalaccess', 'reduceTransparency'],
};

const changeLimit = 10_000;

const isOn = (value: string | undefined): boolean => value === 'Dark' || value === '1';

async function change(tools: Tools, setting: SystemWide, to: string | undefined): Promise<void> {
  const script = `tell application "System Events" to tell appearance preferences to set dark mode to ${isOn(to)}`;
  if (setting === 'dark') await tools.output('osascript', '-e', script);
  else if (to === undefined) await tools.output('defaults', 'delete', ...keyOf[setting]);
  else await tools.output('defaults', 'write', ...keyOf[setting], '-bool', String(isOn(to)));
  const hasChanged = async (): Promise<boolean> => isOn(await tools.readDefault(keyOf[setting])) === isOn(to);
  await pollFor(changeLimit, 'The setting did not change', hasChanged);
}

/** Returns defaults for the app. Only light has a switch for one process: the others change the whole system. */
export async function setAppearance(
  tools: Tools,
  appearance: Appearance | undefined,
  disposable: boolean,
): Promise<Dictionary> {
  if (appearance === undefined) return {};
  if (appearance === 'light') return { NSRequiresAquaSystemAppearance: true };
  const was = await tools.readDefault(keyOf[appearance]);
  if (isOn(was)) return {};
  if (!disposable)
    throw blocked(
      `The ${appearance} appearance is a setting of the whole system, which apprig changes only on a disposable machine. Turn it on in System Settings, or use a switch of the app's with "appearanceBy: app".`,
    );
  tools.host.journal.record<AppearanceRecord>({ kind: 'appearance', setting: appearance, was });
  await change(tools, appearance, '1').catch((error: unknown) => {
    const grant = appearance === 'dark' ? 'Automation of System Events' : 'Full Disk Access';
    throw blocked(
      `The ${appearance} appearance could not be set, which takes the permission for ${grant}. ${messageOf(error)}`,
    );
  });
  return {};
}

export async function restoreAppearance(tools: Tools, { setting, was }: AppearanceRecord): Promise<void> {
  if ((await tools.readDefault(keyOf[setting])) === was) return;
  await change(tools, setting, was).catch((error: unknown) => {
    throw new Error(`The system's ${setting} setting was not restored: ${messageOf(error)}`);
  });
}
