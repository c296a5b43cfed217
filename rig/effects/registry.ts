import type { Effect } from '../model/steps.js';
import { changes } from './changes.js';
import { closes } from './closes.js';
import type { EffectModule } from './define.js';
import { exits } from './exits.js';
import { focuses } from './focuses.js';
import { hides } from './hides.js';
import { mark } from './mark.js';
import { opens } from './opens.js';
import { redraws } from './redraws.js';
import { restarts } from './restarts.js';
import { shows } from './shows.js';

const modules = [opens, closes, shows, hides, focuses, changes, mark, exits, restarts, redraws] as const;

export const effectRegistry: readonly EffectModule[] = modules;

export function effectModuleOf({ kind }: Effect): EffectModule {
  const module = effectRegistry.find((one) => one.kind === kind);
  if (!module) throw new Error(`there is no effect "${kind}"`);
  return module;
}

/** What an input must cause, as a program writes it. Windows go by the names that `windows` gives them. */
export type WrittenEffects = {
  [Module in (typeof modules)[number] as Module['kind']]?: NonNullable<Module['value']['written']>;
};
