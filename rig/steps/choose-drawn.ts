// A combo box that tells neither its options nor its choice is read in the pixels.

import escapeRegExp from 'escape-string-regexp';
import { now } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import type { ElementSelector } from '../model/selectors.js';
import { expand, type TextTest } from '../model/text.js';
import { prepareClick } from './click.js';
import type { StepContext } from './context.js';
import type { Prepared } from './define.js';
import type { Witness } from './posted.js';

export interface Choice {
  option: TextTest;
  from: ElementSelector;
}

const listLimit = 2000;

export async function prepareDrawn(
  { option, from }: Choice,
  label: string,
  unmet: string,
  context: StepContext,
): Promise<Prepared> {
  const { scene, scope, deadline } = context;
  const untold = `The toolkit does not give the choice of ${label}. Click it and the option, and name their effects.`;
  if (!scene.pixels.finds.canRead) throw blocked(untold);
  // A whole line, since "Blue" is also read in "Light Blue".
  const ocr =
    'literal' in option ? { pattern: `^${escapeRegExp(expand(option.literal, scene.variables))}$`, flags: '' } : option;
  const findChoice = () => scene.search({ ocr, within: from }, scope, 0);
  if ((await scene.read(deadline, label, 'its choice', findChoice)).length > 0) return async () => ({});

  const findList = async () => (await scene.allWindows()).findLast(({ transient }) => transient);
  await (await prepareClick(from, {}, context))();
  const wording = { goal: 'its list', unmet: `${untold} It opened no list of its own`, status: 'blocked' } as const;
  const list = await scene.untilWithin(listLimit, deadline.signal, wording, findList);
  const post = await prepareClick({ ocr }, {}, { ...context, scope: { name: 'its list', window: list } });
  const witness: Witness = async (within) => {
    const awaited = { goal: 'the option to be chosen', unmet };
    const closedAt = await scene.until(within, awaited, async () => !(await scene.current(list)) && now());
    await scene.until(within, awaited, async () => (await findChoice()).length > 0);
    return closedAt;
  };
  return async () => ({ ...(await post()), witness });
}
