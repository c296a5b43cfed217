import { failed } from '../base/fault.js';
import type { ElementSelector } from '../model/selectors.js';
import { elementSelector } from '../schema/selectors.js';
import { prepareClick } from './click.js';
import type { StepContext } from './context.js';
import { type ControlGoal, changingControl } from './control-witness.js';
import { inputStep, type Prepared } from './define.js';
import { targetInView } from './target.js';

async function prepareCheck(selector: ElementSelector, wanted: boolean, context: StepContext): Promise<Prepared> {
  const { scene, scope, deadline } = context;
  const label = scene.describe(selector, scope);
  const match = await targetInView(selector, context);
  const { role, checked } = await scene.read(deadline, label, 'its state', () =>
    scene.accessibility.read(match.ref, ['role', 'checked']),
  );
  if (checked === undefined)
    throw failed(`${label} has the role ${role.portable ?? role.native}, and cannot be checked.`);
  if (checked === wanted) return async () => ({});
  if (!wanted && role.portable === 'radio') throw failed(`${label} is a radio button. To uncheck it, check another.`);
  const goal: ControlGoal<'checked'> = {
    match,
    label,
    selector: { ...selector, checked: undefined },
    facts: ['checked'],
    unmet: `A click did not ${wanted ? 'check' : 'uncheck'} ${label}`,
    holds: (facts) => facts.checked === wanted,
    describe: (facts) => (facts.checked === 'mixed' ? 'It is partly checked.' : undefined),
  };
  return changingControl(await prepareClick(selector, {}, context), goal, context);
}

const shared = { starts: 'click posted', isDrawn: true, mayDoNothing: true } as const;

export const check = inputStep({
  kind: 'check',
  keys: { check: elementSelector },
  help: { check: 'Clicks this checkbox, switch or radio button unless it is checked, and sees that it is' },
  ...shared,
  ends: () => 'element checked in the accessibility tree',
  describe: (action, { scene, scope }) => `Checking ${scene.describe(action.check, scope)}`,
  prepare: (action, context) => prepareCheck(action.check, true, context),
});

export const uncheck = inputStep({
  kind: 'uncheck',
  keys: { uncheck: elementSelector },
  help: { uncheck: 'Clicks this checkbox or switch unless it is unchecked, and sees that it is' },
  ...shared,
  ends: () => 'element unchecked in the accessibility tree',
  describe: (action, { scene, scope }) => `Unchecking ${scene.describe(action.uncheck, scope)}`,
  prepare: (action, context) => prepareCheck(action.uncheck, false, context),
});
