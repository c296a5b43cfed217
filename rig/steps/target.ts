import type { ElementSelector } from '../model/selectors.js';
import type { Match } from '../ui/engine.js';
import type { StepContext } from './context.js';
/** Waits until a selector means one element, and that is enabled. */
export async function enabledTarget(
  selector: ElementSelector,
  { session: { scene }, scope, deadline }: StepContext,
): Promise<Match> {
  const match = await scene.target(selector, scope, deadline);
  const wording = { goal: 'it to be enabled', unmet: `${scene.describe(selector, scope)} did not become enabled` };
  await scene.until(deadline, wording, () => scene.engine.isEnabled(match));
  return match;
}
