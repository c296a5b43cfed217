import type { Effect } from '../model/steps.js';
import { anywhere } from '../ui/scene.js';
import type { CommonContext, EffectContext, EffectWait } from './define.js';
import { effectModuleOf } from './registry.js';

/** An effect that is known to be false, with the wait for it to become true. */
export interface ArmedEffect {
  effect: Effect;
  wait: EffectWait;
}

/** Makes sure that every effect is still false. */
export async function armEffects(
  effects: readonly Effect[],
  input: string,
  context: CommonContext,
): Promise<ArmedEffect[]> {
  const { session, step, deadline, scope } = context;
  const closesScope = effects.some(({ kind, window }) => kind === 'closes' && window === scope.name);
  const shared: EffectContext = {
    session,
    get scene() {
      return context.scene;
    },
    step,
    deadline,
    input,
    scope: closesScope ? anywhere : scope,
    onOpened() {},
  };
  if (effects.some(({ kind }) => kind === 'opens'))
    shared.opened = new Promise((resolve) => {
      shared.onOpened = resolve;
    });
  const armed: ArmedEffect[] = [];
  for (const effect of effects) armed.push({ effect, wait: await effectModuleOf(effect).arm(effect, shared) });
  return armed;
}
