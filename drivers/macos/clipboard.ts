import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode } from '../../rig/base/fault.js';
import type { Clipboard } from '../../rig/ports/clipboard.js';
import type { Journal } from '../../rig/process/journal.js';
import type { Ask } from './helper.js';

const plainText = 'public.utf8-plain-text';

export interface PasteboardRecord {
  kind: 'pasteboard';
  /** A private file with all that it held. */
  saved: string;
}

/** The pasteboard is the user's own. So it is saved and emptied before its first use, and put back afterwards. */
export function macClipboard(ask: Ask, journal: Journal, scratch: string): Clipboard & { claim(): Promise<void> } {
  let claimed: Promise<void> | undefined;
  const save = async (): Promise<void> => {
    const saved = join(scratch, 'pasteboard.json');
    await writeFile(saved, JSON.stringify(await ask('readPasteboard', null)), { mode: 0o600 });
    journal.record<PasteboardRecord>({ kind: 'pasteboard', saved });
    await ask('writePasteboard', []);
  };
  const claim = (): Promise<void> => (claimed ??= save());
  return {
    claim,
    async read() {
      await claim();
      const [text = ''] = (await ask('readPasteboard', plainText)).flatMap((item) => item[plainText] ?? []);
      return Buffer.from(text, 'base64').toString();
    },
    async write(text) {
      await claim();
      await ask('writePasteboard', text ? [{ [plainText]: Buffer.from(text).toString('base64') }] : []);
    },
  };
}

/** A restart empties both the temporary folder and the pasteboard. */
export async function restorePasteboard(ask: Ask, { saved }: PasteboardRecord): Promise<void> {
  const text = await readFile(saved, 'utf8').catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? undefined : Promise.reject(error),
  );
  if (text) await ask('writePasteboard', JSON.parse(text));
}
