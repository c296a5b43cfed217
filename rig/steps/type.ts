import type { Deadline } from '../base/deadline.js';
import { blocked, failed } from '../base/fault.js';
import { count, quote } from '../base/words.js';
import { parseChord } from '../model/keys.js';
import { keyPause } from '../model/platform.js';
import type { ElementSelector } from '../model/selectors.js';
import { expand } from '../model/text.js';
import type { Input, Later } from '../ports/input.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { Reads, Scalar } from '../schema/written.js';
import { elementDrawing } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { focusWindow } from './focus.js';
import { focusField } from './focus-field.js';
import { following } from './followed.js';
import type { Posted } from './posted.js';
import { restBefore } from './rest.js';
import { targetInView } from './target.js';

const backspace = parseChord('Backspace');
const silentField =
  'If the picture shows that it did, the field does not tell accessibility: type without "into", and name an effect.';
const mask = /^([•●✱✺*])\1*$/;
const focusedField: ElementSelector = { focused: true, editable: true };

/** Paced keys are sent outside the time-out, which a long text would use up. */
function sendText(text: string, { send, scene, deadline }: StepContext): ReturnType<Input['type']> {
  const later: Later = (milliseconds, post) => deadline.excluding(() => deadline.pause(milliseconds).then(post));
  return send(() => scene.driver.input.type(text, later));
}

/** Types at whatever has the focus. Only the step's effects witness it. */
async function prepareKeys(text: string, context: StepContext): Promise<Prepared> {
  await focusWindow(context, context.scope.window);
  return async () => {
    const { postedAt, sent } = await sendText(text, context);
    if (sent === text.length) return { postedAt };
    throw blocked(
      'Text this long is typed in parts, and each part must be read back from its field. Name the field with "into".',
    );
  };
}

function fieldInFocus(context: StepContext): Promise<Match> {
  return targetInView(focusedField, context, {
    unmet: 'No text field had the focus',
    seen: 'Name the field with "into". Or give the step an effect, and the keys go to whatever has the focus.',
  });
}

/** Focuses a field and sees it empty, unless the text is to be appended. The typing is witnessed by reading it back. */
async function prepareField(
  text: string,
  into: ElementSelector | undefined,
  append: boolean,
  context: StepContext,
): Promise<Prepared> {
  const { scene, deadline, scope, send } = context;
  const { accessibility, driver } = scene;
  if (!into) await focusWindow(context, scope.window);
  const label = scene.describe(into ?? focusedField, scope);
  const match = await (into ? targetInView(into, context) : fieldInFocus(context));
  const { ref, window } = match;
  const [, field] = await Promise.all([
    focusWindow(context, window),
    scene.read(deadline, label, 'the field to be read', () =>
      accessibility.read(ref, ['role', 'focused', 'value', 'editable']),
    ),
  ]);
  if (field.role.untold === 'value')
    throw blocked(`The toolkit does not give the text of ${label}. Click it, type without "into", and name an effect.`);
  if (!field.focused) await focusField(match, label, context, silentField);

  // A password field shows one mask character for each that was typed.
  const { portable, masking } = field.role;
  const isMask = (value: string): boolean =>
    portable === 'password' || masking === 'always' || (masking === 'possible' && mask.test(value));
  let isSecret = isMask(field.value);
  let mayBeSecret = masking === 'possible' && field.value === '';
  // The first few keys of a secret are too few to be recognised.
  const isWithheld = context.session.holdsSecret(text) || (await match.window.isPrivate?.());
  const shown = (value: string): string => {
    const { length } = [...value];
    if (isSecret) return quote('•'.repeat(length));
    return isWithheld ? count(length, 'character') : quote(value.normalize());
  };
  const read = following(ref, into, context);
  const holds = (within: Deadline, expected: string, unmet: () => string): Promise<number> => {
    // The text may be a password, which shows only once the field has masked it.
    const awaited: Wording = { goal: `the field to ${expected ? 'hold the text' : 'be empty'}`, unmet: unmet() };
    return scene.until(within, awaited, async () => {
      const { value, at } = (await read(['value'])) ?? {};
      if (value === undefined) throw failed(`${label} went away during typing.`);
      isSecret ||= isMask(value);
      if (isSecret) context.session.notePassword(context.step, text);
      mayBeSecret &&= value === '';
      Object.assign(awaited, { unmet: unmet(), seen: `It holds ${shown(value)}.` });
      const agrees = isMask(value)
        ? [...value].length === [...expected].length
        : value.normalize() === expected.normalize();
      return agrees && at;
    });
  };
  // A full field scrolls, and looks as it did if more of the same is added.
  const isMoreOfTheSame = append && field.value !== '' && (isSecret || field.value.endsWith(text));
  const drawing = elementDrawing(scene, match, `The text in ${label}`, {
    isWhole: true,
    mayBeUnseen: text.trim() === '' || isMoreOfTheSame,
  });
  const clear = async (): Promise<Posted> => {
    const postedAt = await send(() => driver.input.press(driver.input.editingKeys.selectAll, backspace));
    return {
      postedAt,
      drawing,
      witness: (within) => holds(within, '', () => `Selecting all and Backspace did not empty ${label}`),
    };
  };

  if (field.value !== '' && !append) await restBefore(driver.input.editingKeys.selectAll, context);
  if (text === '') {
    if (append) throw failed('There is nothing to append: the text is empty.');
    if (field.value !== '') return clear;
    if (!field.editable) throw failed(`${label} is not a field that can be emptied.`);
    return async () => ({});
  }
  if (field.value !== '') {
    if (append) await send(() => driver.input.press(...driver.input.editingKeys.toEnd));
    // The empty field must be drawn where its frame could be timed as the typing, or the same text would change no pixel.
    else if (context.step.measure || field.value === text) await context.passThrough(clear);
    else await (await clear()).witness?.(deadline);
  }
  const start = append ? field.value : '';
  const readBack = (within: Deadline, length: number): Promise<number> => {
    const expected = start + text.slice(0, length);
    return holds(
      within,
      expected,
      () => `Typing did not make ${label} hold ${mayBeSecret || isWithheld ? 'the text' : shown(expected)}`,
    );
  };
  return async () => {
    const first = await sendText(text, context);
    for (let done = first.sent; done < text.length; ) {
      await readBack(deadline, done);
      done += (await sendText(text.slice(done), context)).sent;
    }
    return { postedAt: first.postedAt, drawing, witness: (within) => readBack(within, text.length) };
  };
}

const typed: Reads<Scalar, string> = values.text;

export const type = inputStep({
  kind: 'type',
  keys: { type: typed, into: elementSelector, append: values.flag },
  help: {
    type: 'Text to type as keys. It replaces what the field holds, and is read back',
    into: 'The field to type into. The default is the focused one',
  },
  lint: (action) => action.type === '' && action.append && ['There is nothing to append: the text is empty.', 'append'],
  starts: 'first key posted',
  includes: (platform) => (keyPause[platform] > 0 ? `${keyPause[platform]} ms between keys` : undefined),
  ends: ({ into }, hasEffects) => (into || !hasEffects ? 'value read back' : undefined),
  // Focusing and emptying a field are part of typing.
  armsEffectsFirst: true,
  isDrawn: true,
  // The text may be a password.
  describe: () => 'Typing',
  prepare({ type: template, into, append = false }, context) {
    const text = expand(template, context.session.variables);
    const isBlind = context.step.effects.length > 0 && !into && text !== '';
    return isBlind ? prepareKeys(text, context) : prepareField(text, into, append, context);
  },
});
