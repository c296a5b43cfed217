import { now, sleep } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import type { ElementFacts, Fact } from '../model/elements.js';
import type { ElementSelector } from '../model/selectors.js';
import { elementDrawing } from '../ui/drawing.js';
import type { Match } from '../ui/match.js';
import type { Wording } from '../ui/until.js';
import type { StepContext } from './context.js';
import type { Prepared } from './define.js';
import { following } from './followed.js';

/** An app that refuses a change has usually put the control back by then. */
export const holdTime = 100;
const nameAnEffect = 'If it is meant to go, give the step an effect that shows the change, such as "hides".';

export interface ControlGoal<Read extends Fact> {
  match: Match;
  label: string;
  /** Finds the control again, should the app make a new one. */
  selector: ElementSelector;
  facts: readonly Read[];
  unmet: string;
  holds(facts: Pick<ElementFacts, Read>): boolean;
  /** It can be right that no pixel shows the change. */
  mayBeUnseen?: boolean;
  /** A sentence on a state that is not the wanted one. */
  describe?(facts: Pick<ElementFacts, Read>): string | undefined;
}

/** Follows an input by waiting until a control is in a state, and a moment later sees that the app has not put it back. */
export function changingControl<Read extends Fact>(
  click: Prepared,
  { match, label, selector, facts: wanted, unmet, holds, describe, mayBeUnseen }: ControlGoal<Read>,
  context: StepContext,
): Prepared {
  const { scene, step, deadline, offClock } = context;
  const read = following(match.ref, selector, context);
  const wait = (within: Deadline, isRecheck: boolean): Promise<number> => {
    const awaited: Wording = { goal: 'the control to take the change', unmet };
    return scene.until(within, awaited, async () => {
      const facts = await read(wanted, isRecheck);
      const isLost = !facts && isRecheck;
      awaited.status = isLost ? 'blocked' : undefined;
      awaited.unmet = isLost ? `${label} took the change and then went away, and did not come back` : unmet;
      awaited.seen = facts ? describe?.(facts) : isLost ? nameAnEffect : 'It has gone.';
      // Of a control that has gone, only an effect can show that the app has kept the change.
      return facts ? holds(facts) && facts.at : isLost && step.effects.length > 0 && now();
    });
  };
  let seenAt = 0;
  return async () => ({
    ...(await click()),
    drawing: elementDrawing(scene, match, label, { mayBeUnseen }),
    async witness(within) {
      seenAt = await wait(within, false);
      return seenAt;
    },
    async finish() {
      await offClock('rest', () => sleep(seenAt + holdTime - now()));
      await wait(deadline, true);
    },
  });
}
