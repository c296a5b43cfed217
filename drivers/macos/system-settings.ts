// Settings of the whole system, which are changed only on a disposable machine, and put back afterwards.

import type { Tools } from './mac.js';

const settings = {
  'keyboard-mode': { key: ['-g', 'AppleKeyboardUIMode'], type: '-int', name: 'keyboard navigation' },
  'crash-dialog': { key: ['com.apple.CrashReporter', 'DialogType'], type: '-string', name: 'crash dialog' },
};

export interface SettingRecord {
  kind: keyof typeof settings;
  /** What `defaults read` gave before the change. Absent if the key was. */
  was?: string;
}

/** The bit that has Tab stop at every control. */
export const allControls = 2;

async function change(tools: Tools, record: SettingRecord, value: string): Promise<void> {
  const { key, type } = settings[record.kind];
  tools.host.journal.record(record);
  await tools.output('defaults', 'write', ...key, type, value);
}

/**
 * Reports differ on whether an app heeds this setting in its own defaults, so a disposable machine gets it for the
 * whole system too. Elsewhere, returns why Tab may stop only at fields.
 */
export async function setKeyboardMode(tools: Tools, disposable: boolean): Promise<string | undefined> {
  const was = await tools.readDefault(settings['keyboard-mode'].key);
  if (Number(was) & allControls) return undefined;
  if (!disposable)
    return 'macOS may have kept Tab to the fields. Turn on System Settings > Keyboard > Keyboard navigation, which apprig changes only on a disposable machine.';
  await change(tools, { kind: 'keyboard-mode', was }, String(allControls));
  return undefined;
}

/** The dialog that follows a crash takes the focus from whatever runs next, and nobody is there to close it. */
export async function turnOffCrashDialog(tools: Tools): Promise<void> {
  const was = await tools.readDefault(settings['crash-dialog'].key);
  if (was !== 'none') await change(tools, { kind: 'crash-dialog', was }, 'none');
}

export async function restoreSetting(tools: Tools, { kind, was }: SettingRecord): Promise<void> {
  const { key, type, name } = settings[kind];
  if ((await tools.readDefault(key)) === was) return;
  await tools.attempt('defaults', ...(was === undefined ? ['delete', ...key] : ['write', ...key, type, was]));
  if ((await tools.readDefault(key)) !== was) throw new Error(`The system's ${name} setting was not restored.`);
}
