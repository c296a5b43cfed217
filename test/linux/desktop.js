import { control, leftovers, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

/** A sandbox with the control app, as the contract needs it. */
export function linuxDesktop(t) {
  const box = sandbox(t);
  return { ...box, app: control, runPlan: (settings) => box.run(planFor(settings)), leftovers: () => leftovers(box) };
}
