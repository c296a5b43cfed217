import { now } from '../base/clock.js';
import { failed } from '../base/fault.js';
import { duration, quote } from '../base/words.js';
import { Coverage } from '../checks/coverage.js';
import { undecided, warning } from '../checks/verdict.js';
import type { Range } from '../model/selectors.js';
import { placeOfStep } from '../model/steps.js';
import { expand } from '../model/text.js';
import { saysSomething } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import { inRange } from '../ui/match.js';
import type { Wording } from '../ui/until.js';
import { clipboardSubject, requireOtherClipboard } from './clipboard.js';
import type { StepContext } from './context.js';
import { type ArmedCheck, checkStep } from './define.js';
import { ElementSubject } from './expect-element.js';
import { fileSubject, stampOf } from './expect-file.js';
import { type Expectation, expectation } from './expect-schema.js';
import { type Subject, windowSubject } from './expect-subjects.js';
import { requireSeen } from './presence.js';

/** Looks until the count is right, or with a `span`, for as long as it must stay so. */
async function watch(
  subject: Subject,
  range: Range,
  span: number | undefined,
  context: StepContext,
  isFile: boolean,
): Promise<void> {
  const { session, deadline, step } = context;
  const { wanted, asksApp, readsPixels } = subject;
  const awaited: Wording = {
    goal: span ? `${wanted} to hold for ${duration(span)}` : wanted,
    unmet: (!span && subject.unmet) || `The rig did not see ${wanted}`,
    unread: `The rig did not see ${wanted}`,
    explain: subject.explain?.bind(subject),
  };
  let start = now();
  const coverage =
    span && asksApp ? new Coverage(span, start, readsPixels || !context.scene.finder.hasSearched) : undefined;
  let wasAnswered = true;
  const probe = async (): Promise<boolean> => {
    const [askedAt, followsRefusal] = [now(), !wasAnswered];
    wasAnswered = false;
    const found = await subject.look();
    wasAnswered = true;
    const holds = inRange(found, range);
    awaited.seen = subject.seen?.() ?? `It saw ${found}.`;
    const isBlind = holds && subject.isBlind?.() === true;
    awaited.status = isBlind ? 'blocked' : undefined;
    if (isBlind) {
      // A file may be yet to come, or half written. The span starts once it can be read.
      start = now();
      return false;
    }
    if (!span) return holds;
    if (!holds && (await context.dismiss())) return false;
    if (!holds)
      throw failed(
        `The plan expects ${wanted} for ${duration(span)}, but after ${duration(askedAt - start)} the rig saw ${found}.`,
      );
    coverage?.add(askedAt, now(), followsRefusal);
    return coverage?.isComplete ?? askedAt - start >= span;
  };
  await (isFile ? deadline.poll(awaited, probe) : context.scene.until(deadline, awaited, probe));

  const gap = coverage?.gap;
  if (!gap || !span || (readsPixels && subject.isInFrames?.())) return;
  const reason = `The plan expects ${wanted} for ${duration(span)}, but ${readsPixels ? 'the pixels were not read' : 'the app gave no answer'} for ${duration(gap.length)}`;
  if (gap.isMost && !readsPixels) throw failed(`${reason}, so most of that time was not seen.`);
  const name = `expectation on line ${step.line}`;
  const verdict = readsPixels
    ? undecided(name, true, `what showed between two looks. ${reason}. Leave out what changes with "within" or "in".`)
    : warning(name, `${reason}. The check could not look during that time, and ran longer to make up for it.`);
  session.softChecks.record({ ...verdict, place: placeOfStep(step) });
}

async function check(expectation: Expectation, besideIt: number | undefined, context: StepContext): Promise<void> {
  const { window, windows, file, clipboard, count, absent, mayBeMissing, for: span = besideIt, ...parts } = expectation;
  const { session, deadline } = context;
  const element = !file && saysSomething(parts) ? parts : undefined;
  const written = absent ? { min: 0, max: 0 } : (count ?? windows);
  const range = written ?? (element || file ? { min: 1 } : { min: 1, max: 1 });
  const isPlain = !file && !clipboard && !written && !span;
  const isScope = window !== undefined && (element !== undefined || isPlain);
  const scope = isScope ? { name: window, window: await context.scene.named.one(window, deadline) } : context.scope;
  if (isPlain) {
    if (!element) return;
    const label = context.scene.describe(element, scope);
    const found = await context.scene.present(element, scope, deadline, {
      goal: label,
      unmet: `Nothing matched ${label}`,
    });
    return requireSeen(element, (await found.confirm(deadline)).matches, 1, scope, context);
  }

  const subject: Subject = file
    ? fileSubject(file, expectation, range, context)
    : clipboard
      ? clipboardSubject(clipboard, absent === true, context)
      : element
        ? new ElementSubject(element, scope, range, span, context)
        : windowSubject(window, range, context);
  const looks = (): Promise<void> => watch(subject, range, span, context, file !== undefined);
  await (subject.around ? subject.around(looks) : looks());
  // An app that has crashed shows nothing at all.
  await session.requireApp();
  await context.offClock('health', async () => {
    if (span) await session.requireResponsive(context.step);
    await subject.afterwards?.();
  });
}

/** A file witnesses an input only if that has changed it, since it may have been right before. */
async function armFile(expectation: Expectation, path: string, before: StepContext): Promise<ArmedCheck> {
  const stamp = await stampOf(path, before);
  const name = quote(expand(path, before.session.variables));
  const unmet = `The input on line ${before.step.line} did not ${expectation.absent && !expectation.text ? 'remove' : 'write'} the file ${name}`;
  return async (context) => {
    await context.deadline.poll(
      { goal: `${name} to change`, unmet },
      async () => (await stampOf(path, context)) !== stamp,
    );
    return check(expectation, undefined, context);
  };
}

export const expect = checkStep({
  kind: 'expect',
  keys: { expect: expectation, for: values.milliseconds },
  help: {},
  example: '{ window: main } or { text: Saved }',
  extraTime: (action) => action.expect.for ?? action.for ?? 0,
  isHeadless: (action) => action.expect.file !== undefined,
  needs: (action) => (action.expect.clipboard ? ['clipboard'] : []),
  window: (action) => [action.expect.window, 'expect', 'window'],
  asWitness: {
    suits: ({ expect: { file, clipboard, for: span }, for: beside }) =>
      (file ?? clipboard) !== undefined && (span ?? beside) === undefined,
    async arm({ expect: expectation }, _, before) {
      const { clipboard, absent = false, file = '' } = expectation;
      if (!clipboard) return armFile(expectation, file, before);
      await requireOtherClipboard(clipboard, absent, before);
      return (context) => check(expectation, undefined, context);
    },
  },
  run: (action, context) => check(action.expect, action.for, context),
});
