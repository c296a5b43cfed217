import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { blocked } from '../../rig/base/fault.js';
import type { LaunchRequest } from '../../rig/ports/desktop.js';
import type { Toolkit } from './atspi/toolkit.js';

/** GTK's own setting, and libadwaita's variables: without a settings portal, that library follows nothing else. */
const switches = {
  light: ['gtk-application-prefer-dark-theme=false', { ADW_DEBUG_COLOR_SCHEME: 'prefer-light' }],
  dark: ['gtk-application-prefer-dark-theme=true', { ADW_DEBUG_COLOR_SCHEME: 'prefer-dark' }],
  'high-contrast': ['gtk-theme-name=HighContrast', { ADW_DEBUG_HIGH_CONTRAST: '1' }],
} as const;

/** Returns the app's variables. The setting is made as a system's would be: GTK_THEME would overrule the app itself. */
export async function setAppearance({ appearance, scratch }: LaunchRequest): Promise<Record<string, string>> {
  if (appearance === undefined) return {};
  if (appearance === 'reduced-transparency')
    throw blocked('Linux has no setting for reduced transparency. Give the variant "platform: macos".');
  const [setting, variables] = switches[appearance];
  const folder = join(scratch, 'xdg');
  for (const toolkit of ['gtk-3.0', 'gtk-4.0']) {
    await mkdir(join(folder, toolkit), { recursive: true });
    await writeFile(join(folder, toolkit, 'settings.ini'), `[Settings]\n${setting}\n`);
  }
  return { ...variables, XDG_CONFIG_DIRS: `${folder}:/etc/xdg` };
}

export const appearanceDoubt = (toolkit: Toolkit | undefined): string | undefined =>
  toolkit?.followsAppearance
    ? undefined
    : `On Linux apprig can set the appearance only of GTK apps, and this is ${toolkit?.identity.name || 'another toolkit'}. Use a switch of the app's with "appearanceBy: app".`;
