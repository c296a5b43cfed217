import { failed } from '../base/fault.js';
import type { ElementSelector } from '../model/selectors.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads } from '../schema/written.js';
import { sameNumber } from '../ui/match.js';
import { changingControl } from './control-witness.js';
import { inputStep } from './define.js';
import { enabledTarget } from './target.js';

const settings: Reads<{ on: ElementDefinition; to: number }, { on: ElementSelector; to: number }> = values.onDemand(
  () => values.fields({ on: elementSelector, to: values.number }),
);

export const set = inputStep({
  kind: 'set',
  keys: { set: settings },
  help: { set: 'Gives a slider or a spin box a value, such as { on: { role: slider }, to: 77 }' },
  example: '{ on: { role: slider, name: Volume }, to: 77 }',
  starts: 'new value sent',
  ends: () => 'value read back',
  isDrawn: true,
  mayDoNothing: true,
  describe: ({ set: { on, to } }, { scene, scope }) => `Setting ${scene.describe(on, scope)} to ${to}`,
  async prepare({ set: { on, to } }, context) {
    const { scene, scope, deadline, send } = context;
    const label = scene.describe(on, scope);
    const match = await enabledTarget(on, context);
    const { role, min, max, number } = await scene.read(deadline, label, 'its range', () =>
      scene.accessibility.read(match.ref, ['role', 'min', 'max', 'number']),
    );
    if (number === undefined || min === undefined || max === undefined || role.portable === 'progressbar')
      throw failed(`${label} has the role ${role.portable ?? role.native}, and no value that a person could set.`);
    if (to < min || to > max) throw failed(`${label} goes from ${min} to ${max}, so it cannot be set to ${to}.`);
    const holds = (facts: { number?: number }): boolean => sameNumber(to, facts.number);
    if (holds({ number })) return async () => ({});
    const post = async () => ({ postedAt: await send(() => scene.accessibility.setValue(match.ref, to)) });
    const goal = {
      match,
      label,
      selector: { ...on, value: undefined },
      facts: ['number'] as const,
      unmet: `${label} did not take the value ${to}`,
      holds,
      describe: (facts: { number?: number }): string => `It holds ${facts.number}.`,
      // One step of a long range moves no pixel.
      mayBeUnseen: Math.abs(to - number) < (max - min) / 20,
    };
    return changingControl(post, goal, context);
  },
});
