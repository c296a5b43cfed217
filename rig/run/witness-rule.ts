import { blocked } from '../base/fault.js';
import { eventsOf } from '../events/events.js';
import type { Step } from '../model/steps.js';
import type { StepResult } from '../session/listener.js';
import type { StepHooks } from '../session/perform.js';
import { type ArmedCheck, isInput } from '../steps/define.js';
import { moduleOf } from '../steps/registry.js';
import { followsOnFromInput, isUnwitnessed, unwitnessed, unwitnessedMessage } from '../steps/witnessing.js';

/** A script tells its next step only when asked, since it must go on to reach that. */
export type NextStep = Step | (() => Promise<Step | undefined>) | undefined;

/** An input without an effect, which only the next step can show to have arrived. */
interface Pending {
  input: Step;
  next?: Step;
  /** Runs in the place of that next step, if it is a check that can. */
  check?: ArmedCheck;
}

/** Lets no input of a session go without a witness. */
export class WitnessRule {
  private pending?: Pending;
  private earlier?: Pending;

  /** Refuses a step that cannot witness the input before it. */
  hooksFor(step: Step, next: NextStep): StepHooks {
    const earlier = this.pending;
    const check = step === earlier?.next ? earlier.check : undefined;
    if (earlier && !check && !followsOnFromInput(step)) throw unwitnessed(earlier.input);
    const pending: Pending | undefined = isUnwitnessed(step) ? { input: step } : undefined;
    this.earlier = earlier;
    this.pending = pending;
    if (!pending) return { check };
    return {
      async beforeInput(context) {
        const following = typeof next === 'function' ? await context.offClock('script', next) : next;
        pending.next = following;
        const module = following && moduleOf(following);
        if (module && !isInput(module) && module.asWitness?.suits(following.action.written))
          pending.check = await module.asWitness.arm(following.action.written, following, context);
      },
    };
  }

  /** Refuses a step that was to be a witness, and turned out to have nothing to do. */
  requireWitnessed(step: Step, { events }: StepResult): void {
    const module = moduleOf(step);
    if (this.earlier && isInput(module) && module.mayDoNothing && eventsOf('input', events).length === 0)
      throw blocked(`This step had nothing to do. ${unwitnessedMessage(this.earlier.input)}`, 'unwitnessed');
  }

  /** For when no step follows. */
  requireNonePending(): void {
    if (this.pending) throw unwitnessed(this.pending.input);
  }
}
