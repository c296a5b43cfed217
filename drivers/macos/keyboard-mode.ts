import type { Tools } from './mac.js';

export interface KeyboardModeRecord {
  kind: 'keyboard-mode';
  /** What `defaults read` gave before the change. Absent if the key was. */
  was?: string;
}

const key = ['-g', 'AppleKeyboardUIMode'];
/** The bit that has Tab stop at every control. */
export const allControls = 2;

/**
 * Reports differ on whether an app heeds this setting in its own defaults, so a disposable machine gets it for the
 * whole system too. Elsewhere, returns why Tab may stop only at fields.
 */
export async function setKeyboardMode(tools: Tools, disposable: boolean): Promise<string | undefined> {
  const was = await tools.readDefault(key);
  if (Number(was) & allControls) return undefined;
  if (!disposable)
    return 'macOS may have kept Tab to the fields. Turn on System Settings > Keyboard > Keyboard navigation, which apprig changes only on a disposable machine.';
  tools.host.journal.record<KeyboardModeRecord>({ kind: 'keyboard-mode', was });
  await tools.output('defaults', 'write', ...key, '-int', String(allControls));
  return undefined;
}

export async function restoreKeyboardMode(tools: Tools, { was }: KeyboardModeRecord): Promise<void> {
  if ((await tools.readDefault(key)) === was) return;
  await tools.attempt('defaults', ...(was === undefined ? ['delete', ...key] : ['write', ...key, '-int', was]));
  if ((await tools.readDefault(key)) !== was)
    throw new Error("The system's keyboard navigation setting was not restored.");
}
