import { readFile, stat } from 'node:fs/promises';
import { briefly } from '../base/deadline.js';
import { errorCode, failed } from '../base/fault.js';
import { quote, size } from '../base/words.js';
import { warning } from '../checks/verdict.js';
import { type ElementSelector, isOfPixels, type Range } from '../model/selectors.js';
import { placeOfStep } from '../model/steps.js';
import { describeText, expand, type TextTest } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import { inRange } from '../ui/match.js';
import type { Scope } from '../ui/scene.js';
import type { StepContext } from './context.js';
import { locateInHome } from './home-path.js';

const largestFile = 16 * 1024 ** 2;
const outOfSightLimit = 3000;

/** Something that can be counted. Each look is a fresh one, since only that shows that there is no more. */
export interface Subject {
  /** What must be seen, such as `exactly 2 of { role: button }`. */
  wanted: string;
  /** What a time-out says, where the usual words would puzzle. */
  unmet?: string;
  look(): Promise<number>;
  /** What the last look found, where a count would say too little. */
  seen?(): string;
  /** Whether a look asks the app, which may leave it unanswered. */
  asksApp: boolean;
  /** Whether a slow look is the rig's own doing. */
  readsPixels?: boolean;
  explain?(): Promise<string>;
  /** A last look, once the count is right. */
  afterwards?(): Promise<void>;
}

function describeCount({ min = 0, max = Infinity }: Range): string {
  if (min === max) return min === 0 ? 'the absence' : `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : min === 0 ? `at most ${max}` : `${min} to ${max}`;
}

/** Differs whenever a file has been made, written, replaced or removed. */
export async function stampOf(path: string, { session: { home, variables } }: StepContext): Promise<string> {
  try {
    const { ino, size, ctimeNs } = await stat(await locateInHome(home, expand(path, variables)), { bigint: true });
    return `${ino} ${size} ${ctimeNs}`;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return '';
    throw error;
  }
}

export function fileSubject(path: string, text: TextTest | undefined, range: Range, { session }: StepContext): Subject {
  const { home, variables } = session;
  const written = expand(path, variables);
  let state = '';
  const look = async (): Promise<boolean> => {
    const file = await locateInHome(home, written);
    const stats = await stat(file);
    state = stats.isFile() ? `It exists, and holds ${size(stats.size)}.` : 'It exists, and is no regular file.';
    if (!text) return true;
    if (stats.size > largestFile) throw failed(`${quote(written)} is over 16 MiB, the limit for a search of its text.`);
    const contents = stats.isFile() ? new TextDecoder().decode(await readFile(file)) : '';
    if (/[\0\ufffd]/.test(contents))
      state += ' That is not UTF-8 text, so it may be compressed or in another encoding.';
    return containsTokens(text, contents.replaceAll('\r\n', '\n').trim(), variables);
  };
  return {
    wanted: `${range.min ? '' : 'no sign of '}the file ${quote(written)}${text ? ` with ${describeText(text, variables)}` : ''}`,
    look: () =>
      look().then(Number, (error: unknown) => {
        if (errorCode(error) !== 'ENOENT') throw error;
        state = 'There is no such file in the home.';
        return 0;
      }),
    asksApp: false,
    seen: () => state,
  };
}

export function windowSubject(name: string | undefined, range: Range, { scene }: StepContext): Subject {
  return {
    wanted: `${describeCount(range)} of ${name === undefined ? "the app's windows" : `the window ${quote(name)}`}`,
    asksApp: name !== undefined && scene.named.asksApp(name),
    async look() {
      const windows = await scene.windows();
      const found = name === undefined ? windows : await scene.named.among(name, windows);
      // A count that needs every one of them has awaited them all.
      if (found.length === range.min) for (const window of found) scene.noteAwaited(window);
      return found.length;
    },
  };
}

export function elementSubject(
  element: ElementSelector,
  scope: Scope,
  range: Range,
  { scene, session: { softChecks }, step, deadline }: StepContext,
): Subject {
  const label = scene.describe(element, scope);
  const warnIfOutOfSight = async (): Promise<void> => {
    const name = `absence on line ${step.line}`;
    if (range.max !== 0 || scene.finder.isMeasured || softChecks.has(name)) return;
    const found = await briefly(outOfSightLimit, deadline.signal, (signal) =>
      scene.searchOutOfSight(element, scope, signal),
    );
    const reason = `${label} is absent only from view: it matches what is scrolled out of sight. "showing: any" would count that.`;
    if (found?.length) softChecks.record({ ...warning(name, reason), place: placeOfStep(step) });
  };
  return {
    wanted: `${describeCount(range)} of ${label}`,
    unmet: range.max === 0 ? `${label} did not go away` : undefined,
    asksApp: true,
    readsPixels: isOfPixels(element),
    async look() {
      const matches = await scene.search(element, scope, range.max === undefined ? (range.min ?? 1) : 'all');
      if (inRange(matches.length, range)) scene.noteAwaitedAmong(element, matches, range.min ?? 1);
      return matches.length;
    },
    explain: () =>
      isOfPixels(element) && range.min ? scene.explainMiss(element, scope) : scene.explainOutOfSight(element, scope),
    afterwards: warnIfOutOfSight,
  };
}
