import type { Plan } from '../model/plan.js';
import { planOf } from '../plan/load.js';
import { type Capability, controlWindows } from './capabilities.js';

/** A scenario for the control app, and the pass of it that is run. */
export type Subject = Pick<Capability, 'name' | 'scenario' | 'pass'>;

export function planFor({ name, scenario }: Subject, args: string[], directory = '.'): Plan {
  const written = {
    app: { path: 'control', args, ready: { window: args.includes('--form') ? 'form' : 'main' } },
    windows: controlWindows,
    scenarios: { [name]: scenario },
  };
  return { ...planOf(written, 'selftest'), directory };
}
