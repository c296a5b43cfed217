import { Deadline } from '../base/deadline.js';
import { duration } from '../base/words.js';
import { appliesTo, type Input, type Step } from '../model/plan.js';
import type { Session } from '../session/session.js';
import { anywhere } from '../ui/scene.js';
import { audit } from './audit.js';
import type { StepContext } from './context.js';
import { armEffects } from './effects.js';
import { expect } from './expect.js';
import { idle } from './idle.js';
import { describeInput, prepareInput } from './inputs.js';
import { screenshot } from './screenshot.js';

export interface Stage {
  session: Session;
  /** `number` counts from 1, as in "3" or, inside a `repeat`, "3.2". */
  onStep(step: Step, number: string): void;
  onMeasure(name: string, value: number): void;
}

/** A picture may take the step's time to come right, and then still has to be taken and saved. */
const captureTime = 15_000;

const limitOf = ({ action, timeout }: Step): number =>
  timeout + (action.kind === 'screenshot' ? captureTime : ('duration' in action && action.duration) || 0);

export async function runSteps(steps: readonly Step[], stage: Stage, prefix = ''): Promise<void> {
  const { session } = stage;
  for (const [index, step] of steps.entries()) {
    if (!appliesTo(step, session.run.host.system.platform)) continue;
    const { action } = step;
    const number = `${prefix}${index + 1}`;
    if (action.kind === 'repeat') {
      for (let round = 0; round < action.times; round += 1) await runSteps(action.steps, stage, `${number}.`);
      continue;
    }
    if ((action.kind === 'screenshot' || action.kind === 'audit') && !session.inspection) continue;
    stage.onStep(step, number);
    session.app?.scene.lookout.enter(step);
    await Deadline.within(limitOf(step), session.signal, (deadline) => {
      const work = async (): Promise<void> => {
        const context = await contextOf(step, session, deadline);
        if (action.kind === 'expect') await expect(action, context);
        else if (action.kind === 'idle') await idle(action.duration, step, stage, context);
        else if (action.kind === 'screenshot') await screenshot(action, step, context);
        else if (action.kind === 'audit') await audit(action, step, context);
        else await act(action, step, stage, context);
        // A crash also closes windows and hides elements.
        if (step.effects.some(({ kind }) => kind === 'closes' || kind === 'hides')) await session.launched.require();
      };
      // A frozen app can hang any call, so the whole step is raced. `send` keeps an abandoned one from acting.
      return deadline.race(work(), { unmet: 'The step did not finish' });
    });
    await session.inspection?.checkAppearanceOnce();
  }
}

async function contextOf({ in: name }: Step, session: Session, deadline: Deadline): Promise<StepContext> {
  const scope = name === undefined ? anywhere : { name, window: await session.launched.scene.window(name, deadline) };
  return {
    session,
    deadline,
    scope,
    get scene() {
      return session.launched.scene;
    },
    async send(input) {
      await session.app?.require();
      deadline.signal.throwIfAborted();
      session.app?.scene.lookout.forgetLastLook();
      return deadline.race(input(), { unmet: 'The input could not be sent' });
    },
  };
}

async function act(input: Input, step: Step, stage: Stage, context: StepContext): Promise<void> {
  const arm = (): ReturnType<typeof armEffects> => armEffects(step.effects, describeInput(input, context), context);
  // Focusing and emptying a field are part of typing, so they come after the state that the effects start from.
  const early = input.kind === 'type' ? await arm() : undefined;
  const post = await prepareInput(input, step.effects.length > 0, context);
  const witnesses = early ?? (await arm());
  const { deadline } = context;
  if (deadline.elapsed > deadline.limit / 2)
    deadline.hint = `The step had used ${duration(deadline.elapsed)} of its time before the input. A longer "timeout" leaves the app more.`;
  const { postedAt, witness, finish } = await post();
  let seenAt = postedAt ?? 0;
  for (const wait of witness ? [witness, ...witnesses] : witnesses) seenAt = Math.max(seenAt, await wait());
  await finish?.();
  if (step.measure && postedAt !== undefined) stage.onMeasure(step.measure, seenAt - postedAt);
}
