import type { Match } from '../ui/match.js';
import type { StepContext } from './context.js';
import { clickWhenClear } from './pointer.js';

/** `advice` is for when the field does not say that it has the focus. */
export async function focusField(match: Match, label: string, context: StepContext, advice?: string): Promise<void> {
  const { scene, deadline, send } = context;
  const { accessibility } = scene;
  // Where a toolkit lets no client move the focus, it is done as a person would.
  await send(
    async () => (await accessibility.focus(match.ref)) || clickWhenClear(context, () => match.engine.pointAt(match)),
  );
  await scene.until(
    deadline,
    { goal: 'the field to take the focus', unmet: `${label} did not take the focus`, seen: advice },
    async () => (await accessibility.read(match.ref, ['focused']))?.focused,
  );
}
