import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { errorCode, failed } from '../base/fault.js';
import { quote, size } from '../base/words.js';
import type { Range } from '../model/selectors.js';
import { describeText, expand } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import type { StepContext } from './context.js';
import type { Expectation } from './expect-schema.js';
import type { Subject } from './expect-subjects.js';
import { locateInHome } from './home-path.js';

const largestFile = 16 * 1024 ** 2;

/** Differs whenever a file has been made, written, replaced or removed. */
export async function stampOf(path: string, { session: { home, variables, seen } }: StepContext): Promise<string> {
  try {
    const file = await locateInHome(home, expand(path, variables));
    const { ino, size, ctimeNs } = await stat(file, { bigint: true });
    seen.files.set(file, true);
    return `${ino} ${size} ${ctimeNs}`;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return '';
    throw error;
  }
}

/** UTF-16 without a byte order mark is valid UTF-8, but for its zeros. */
const isText = (bytes: Buffer): boolean => isUtf8(bytes) && !bytes.includes(0);

export function fileSubject(
  path: string,
  { text, mayBeMissing }: Expectation,
  range: Range,
  { session: { home, variables, seen } }: StepContext,
): Subject {
  const written = expand(path, variables);
  let state = '';
  /** Whether the last look could have found the text, had it been there. */
  let couldSee = true;
  const look = async (file: string): Promise<boolean> => {
    const stats = await stat(file);
    seen.files.set(file, true);
    state = stats.isFile() ? `It exists, and holds ${size(stats.size)}.` : 'It exists, and is no regular file.';
    if (!text) return true;
    if (stats.size > largestFile) throw failed(`${quote(written)} is over 16 MiB, the limit for a search of its text.`);
    const bytes = stats.isFile() ? await readFile(file) : undefined;
    couldSee = bytes !== undefined && isText(bytes);
    if (bytes && !couldSee)
      state += ' That is not UTF-8 text, so it may be compressed or in another encoding. Convert it in a "run" step.';
    return containsTokens(text, new TextDecoder().decode(bytes).replaceAll('\r\n', '\n').trim(), variables);
  };
  return {
    wanted: `${range.min ? '' : 'the absence of '}the file ${quote(written)}${text ? ` with ${describeText(text, variables)}` : ''}`,
    async look() {
      const file = await locateInHome(home, written);
      return look(file).then(Number, (error: unknown) => {
        if (errorCode(error) !== 'ENOENT') throw error;
        couldSee = !text || mayBeMissing === true || seen.files.has(file);
        state = 'There is no such file in the home.';
        if (!couldSee && !range.min) state += ' If it may rightly be missing, add "mayBeMissing: true".';
        return 0;
      });
    },
    asksApp: false,
    seen: () => state,
    isBlind: () => !couldSee && !range.min,
  };
}
