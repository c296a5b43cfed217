import { type Awaited, now } from '../base/deadline.js';
import { blocked, failed } from '../base/fault.js';
import { quote } from '../base/words.js';
import { parseChord } from '../model/keys.js';
import type { ElementSelector } from '../model/selectors.js';
import { accessibilityOf } from '../ports/driver.js';
import type { Posted, Prepared, StepContext } from './context.js';
import { focusWindow } from './focus.js';

const backspace = parseChord('Backspace');
const silentField =
  'If the picture shows that it did, the field does not tell accessibility: type without "into", and name an effect.';
const mask = /^([•●✱✺*])\1*$/;
const focusedField: ElementSelector = { focused: true, editable: true };

/** Types at whatever has the focus. Only the step's effects witness it. */
export async function prepareKeys(text: string, context: StepContext): Promise<Prepared> {
  await focusWindow(context, context.scope.window);
  return async () => {
    const { postedAt, sent } = await context.send(() => context.scene.driver.input.type(text));
    if (sent === text.length) return { postedAt };
    throw blocked('This much text can be typed only with a read-back on the way. Name the field with "into".');
  };
}

/** Focuses a field and sees it empty, unless the text is to be appended. The typing is witnessed by reading it back. */
export async function prepareField(
  text: string,
  into: ElementSelector | undefined,
  append: boolean,
  context: StepContext,
): Promise<Prepared> {
  const { scene, deadline, scope, send } = context;
  const { driver } = scene;
  if (!into) await focusWindow(context, scope.window);
  const label = scene.describe(into ?? focusedField, scope);
  const { ref, window } = await scene.target(into ?? focusedField, scope, deadline);
  const [, field] = await Promise.all([
    focusWindow(context, window),
    scene.until(deadline, { unmet: `${label} could not be read` }, () =>
      accessibilityOf(driver).read(ref, ['role', 'focused', 'value', 'editable']),
    ),
  ]);
  if (!field.focused) {
    await send(() =>
      accessibilityOf(driver)
        .focus(ref)
        .then(async (done) => done || driver.input.click(await accessibilityOf(driver).pointAt(ref, window))),
    );
    await scene.until(
      deadline,
      { unmet: `${label} did not take the focus`, seen: silentField },
      async () => (await accessibilityOf(driver).read(ref, ['focused']))?.focused,
    );
  }

  // A password field shows one mask character for each that was typed.
  const { portable, masking } = field.role;
  const isMask = (value: string): boolean =>
    portable === 'password' || masking === 'always' || (masking === 'possible' && mask.test(value));
  let isSecret = isMask(field.value);
  const shown = (value: string): string => quote(isSecret ? '•'.repeat([...value].length) : value.normalize());
  const holds = (expected: string, unmet: () => string): Promise<number> => {
    const awaited: Awaited = { unmet: unmet() };
    return scene.until(deadline, awaited, async () => {
      const value = (await accessibilityOf(driver).read(ref, ['value']))?.value;
      if (value === undefined) throw failed(`${label} went away during typing.`);
      isSecret ||= isMask(value);
      Object.assign(awaited, { unmet: unmet(), seen: `It holds ${shown(value)}.` });
      const agrees = isMask(value)
        ? [...value].length === [...expected].length
        : value.normalize() === expected.normalize();
      return agrees && now();
    });
  };
  const clear = async (): Promise<Posted> => {
    const postedAt = await send(() => driver.input.press(driver.input.editingKeys.selectAll, backspace));
    return { postedAt, witness: () => holds('', () => `Selecting all and Backspace did not empty ${label}`) };
  };

  if (text === '') {
    if (append) throw failed('There is nothing to append: the text is empty.');
    if (field.value !== '') return clear;
    if (!field.editable) throw failed(`${label} is not a field that can be emptied.`);
    return async () => ({});
  }
  if (field.value !== '') {
    if (append) await send(() => driver.input.press(driver.input.editingKeys.toEnd));
    else await (await clear()).witness?.();
  }
  const start = append ? field.value : '';
  const readBack = (length: number): Promise<number> => {
    const expected = start + text.slice(0, length);
    return holds(expected, () => `Typing did not make ${label} hold ${shown(expected)}`);
  };
  return async () => {
    const first = await send(() => driver.input.type(text));
    for (let done = first.sent; done < text.length; ) {
      await readBack(done);
      done += (await send(() => driver.input.type(text.slice(done)))).sent;
    }
    return { postedAt: first.postedAt, witness: () => readBack(text.length) };
  };
}
