import { readFile, stat } from 'node:fs/promises';
import { type Awaited, now } from '../base/deadline.js';
import { errorCode, failed } from '../base/fault.js';
import { duration, quote } from '../base/words.js';
import type { Expectation } from '../model/plan.js';
import type { Range } from '../model/selectors.js';
import { describeText, expand } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';
import { inRange } from '../ui/match.js';
import type { Scope } from '../ui/scene.js';
import type { StepContext } from './context.js';
import { locateInHome } from './home-path.js';

const largestFile = 16 * 1024 ** 2;

/** Something that can be counted. Each look is a fresh one, since only that shows that there is no more. */
interface Subject {
  label: string;
  look(): Promise<number>;
}

function describeCount({ min = 0, max = Infinity }: Range): string {
  if (min === max) return min === 0 ? 'the absence' : `exactly ${min}`;
  return max === Infinity ? `at least ${min}` : min === 0 ? `at most ${max}` : `${min} to ${max}`;
}

function fileSubject({ path, text }: NonNullable<Expectation['file']>, { session }: StepContext): Subject {
  const { home, variables } = session;
  const written = expand(path, variables);
  const look = async (): Promise<boolean> => {
    const file = await locateInHome(home, written);
    const stats = await stat(file);
    if (!text) return true;
    if (stats.size > largestFile) throw failed(`${quote(written)} is over 16 MiB, the limit for a search of its text.`);
    const contents = stats.isFile() ? new TextDecoder().decode(await readFile(file)) : '';
    return containsTokens(text, contents.replaceAll('\r\n', '\n').trim(), variables);
  };
  return {
    label: `the file ${quote(written)}${text ? ` with ${describeText(text, variables)}` : ''}`,
    look: () => look().then(Number, (error: unknown) => (errorCode(error) === 'ENOENT' ? 0 : Promise.reject(error))),
  };
}

function windowSubject(name: string | undefined, { scene }: StepContext): Subject {
  return {
    label: name === undefined ? "the app's windows" : `the window ${quote(name)}`,
    async look() {
      const windows = (await scene.driver.windows.list()).filter(({ transient }) => !transient);
      return (name === undefined ? windows : await scene.windowsCalled(name, windows, 'fresh')).length;
    },
  };
}

async function scopeOf({ window }: Expectation, { scene, deadline, scope }: StepContext): Promise<Scope> {
  return window === undefined ? scope : { name: window, window: await scene.window(window, deadline) };
}

async function subjectOf(expectation: Expectation, context: StepContext): Promise<Subject> {
  const { file, element, window } = expectation;
  if (file) return fileSubject(file, context);
  if (!element) return windowSubject(window, context);
  const [{ scene }, scope] = [context, await scopeOf(expectation, context)];
  return {
    label: scene.describe(element, scope),
    look: async () => (await scene.search(element, scope, 'all')).length,
  };
}

export async function expect(expectation: Expectation, context: StepContext): Promise<void> {
  const { element, file, count = { min: 1, max: element || file ? Infinity : 1 }, duration: span } = expectation;
  const { session, deadline } = context;
  if (!file && !expectation.count && !span) {
    const [{ scene }, scope] = [context, await scopeOf(expectation, context)];
    if (element)
      await scene.present(element, scope, deadline, { unmet: `Nothing matched ${scene.describe(element, scope)}` });
    return;
  }

  const { label, look } = await subjectOf(expectation, context);
  const wanted = file ? `${count.min ? '' : 'no sign of '}${label}` : `${describeCount(count)} of ${label}`;
  const awaited: Awaited = { unmet: `The rig did not see ${wanted}` };
  const start = now();
  const probe = async (): Promise<boolean> => {
    const [elapsed, found] = [now() - start, await look()];
    const holds = inRange(found, count);
    awaited.seen = file ? undefined : `It saw ${found}.`;
    if (span && !holds)
      throw failed(
        `The plan expects ${wanted} for ${duration(span)}, but after ${duration(elapsed)} the rig saw ${found}.`,
      );
    return holds && elapsed >= (span ?? 0);
  };
  await (session.app ? session.app.scene.until(deadline, awaited, probe) : deadline.poll(awaited, probe));
  // An app that has crashed shows nothing at all.
  await session.app?.require();
}
