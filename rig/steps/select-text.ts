import { failed } from '../base/fault.js';
import { count } from '../base/words.js';
import type { ElementSelector } from '../model/selectors.js';
import { expand } from '../model/text.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads, Scalar } from '../schema/written.js';
import { changingControl } from './control-witness.js';
import { inputStep } from './define.js';
import { focusWindow } from './focus.js';
import { focusField } from './focus-field.js';
import { targetInView } from './target.js';

export interface TextSelection {
  on: ElementSelector;
  text?: string;
  from?: number;
  to?: number;
}

export type WrittenSelection = { on: ElementDefinition; text?: Scalar; from?: number; to?: number };

const offset = values.wholeNumber(0, 100_000_000).optional();

const settings: Reads<WrittenSelection, TextSelection> = values.onDemand(() =>
  values
    .fields({ on: elementSelector, text: values.name.optional(), from: offset, to: offset })
    .refine(({ text, from, to }) => text === undefined || (from ?? to) === undefined, {
      message: 'Write "text", or "from" and "to", not both.',
      ...values.oncePartsAreValid,
    })
    .refine(({ from = 0, to = Infinity }) => from < to, {
      message: '"to" must be above "from".',
      ...values.oncePartsAreValid,
    }),
);

/** In UTF-16 units. The value may be private, so a failure does not quote it. */
function rangeIn(value: string, { text, from = 0, to }: TextSelection, label: string): [start: number, end: number] {
  if (text !== undefined) {
    const start = value.indexOf(text);
    if (start < 0) throw failed(`${label} does not hold the text that is to be selected.`);
    return [start, start + text.length];
  }
  const characters = [...value];
  if (Math.max(from + 1, to ?? 0) > characters.length)
    throw failed(`${label} holds ${count(characters.length, 'character')}, so those cannot be selected.`);
  const unitsBefore = (end?: number): number => characters.slice(0, end).join('').length;
  return [unitsBefore(from), unitsBefore(to)];
}

export const selectText = inputStep({
  kind: 'selectText',
  keys: { selectText: settings },
  help: { selectText: 'Selects text in a field, such as { on: { role: textarea }, text: world }' },
  example: '{ on: { role: textarea }, text: world }',
  starts: 'selection sent',
  ends: () => 'selection read back',
  isDrawn: true,
  // A field may select all its text as it takes the focus.
  armsEffectsFirst: true,
  describe: ({ selectText: { on } }, { scene, scope }) => `Selecting text in ${scene.describe(on, scope)}`,
  async prepare({ selectText: wanted }, context) {
    const { scene, scope, deadline, send } = context;
    const { on } = wanted;
    const label = scene.describe(on, scope);
    const match = await targetInView(on, context);
    await focusWindow(context, match.window);
    const { value, editable, focused } = await scene.read(deadline, label, 'its text', () =>
      scene.accessibility.read(match.ref, ['value', 'focused', 'editable']),
    );
    const text = wanted.text && expand(wanted.text, scene.variables);
    const [start, end] = rangeIn(value, { ...wanted, text }, label);
    if (editable && !focused) await focusField(match, label, context);
    const holds = ({ selection }: { selection: string }): boolean => selection === value.slice(start, end);
    const post = async () => ({ postedAt: await send(() => scene.accessibility.select(match.ref, start, end)) });
    const goal = {
      match,
      label,
      selector: { ...on, selection: undefined },
      facts: ['selection'] as const,
      unmet: `The text was not selected in ${label}`,
      holds,
      describe: ({ selection }: { selection: string }) =>
        `It has ${count([...selection].length, 'character')} selected.`,
      // It may be scrolled out of sight, or be selected already.
      mayBeUnseen: true,
    };
    return changingControl(post, goal, context);
  },
});
