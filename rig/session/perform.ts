import { now } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, blocked } from '../base/fault.js';
import { duration } from '../base/words.js';
import type { Effect, Step } from '../model/steps.js';
import type { StepContext, StepSession } from '../steps/context.js';
import type { Afterwards, InputStep } from '../steps/define.js';
import { isInput } from '../steps/define.js';
import type { ArmedEffect, SeenEffect } from '../steps/effects.js';
import { armEffects } from '../steps/effects.js';
import { moduleOf } from '../steps/registry.js';
import { ownEndOf, unwitnessedMessage } from '../steps/witnessing.js';
import { anywhere } from '../ui/scene.js';
/** Something that the session saw during a step, with its time by `now()`. */
export type Observation =
  | { type: 'input'; at: number }
  /** `own` is what the input causes by its nature, such as a field that holds the text. */
  | { type: 'effect'; kind: Effect['kind'] | 'own'; at: number }
  | { type: 'sample'; name: string; value: number; at: number };

export interface Sample {
  name: string;
  value: number;
}

/** A step's measure runs from its input to the last of its effects. */
export function samplesFrom({ measure }: Step, observations: readonly Observation[]): Sample[] {
  const input = observations.find(({ type }) => type === 'input');
  const ends = observations.filter(({ type }) => type === 'effect').map(({ at }) => at);
  return [
    ...observations.flatMap((one) => (one.type === 'sample' ? [{ name: one.name, value: one.value }] : [])),
    ...(measure && input ? [{ name: measure, value: Math.max(input.at, ...ends) - input.at }] : []),
  ];
}

/** Sees each effect false, sends the input once, and waits for them all side by side. */
async function sendAndWitness(module: InputStep, context: StepContext): Promise<Observation[]> {
  const { step, deadline } = context;
  const { written } = step.action;
  const arm = (): Promise<ArmedEffect[]> => armEffects(step.effects, module.describe(written, context), context);
  const early = module.armsEffectsFirst ? await arm() : undefined;
  const post = await module.prepare(written, context);
  const effects = early ?? (await arm());
  if (deadline.elapsed > deadline.limit / 2)
    deadline.hint = `The step had used ${duration(deadline.elapsed)} of its time before the input. A longer "timeout" leaves the app more.`;
  const { postedAt, witness, finish } = await post();
  if (postedAt !== undefined && !witness && ownEndOf(step) !== undefined && effects.length === 0)
    throw blocked(unwitnessedMessage(step));
  if (postedAt !== undefined) deadline.log.add(module.starts, postedAt);

  const own = witness
    ? [{ kind: 'own', wait: async (within: Deadline) => ({ at: await witness(within) }) } as const]
    : [];
  const waits = [...own, ...effects];
  const seen: SeenEffect[] = [];
  for (const group of early ? [own, effects] : [waits])
    seen.push(...(await deadline.all<SeenEffect>(group.map(({ wait }) => wait))));
  const observations: Observation[] = postedAt === undefined ? [] : [{ type: 'input', at: postedAt }];
  for (const [index, { kind }] of waits.entries()) {
    const { at, confirm } = seen[index] as SeenEffect;
    observations.push({ type: 'effect', kind, at: (await confirm?.(deadline)) ?? at });
  }
  await finish?.();
  return observations;
}

/** Performs one step under its time-out. A failure carries the step's call log. */
export async function performStep(
  step: Step,
  session: StepSession,
  signal: AbortSignal,
  beforeInput: () => void,
): Promise<{ observations: Observation[]; afterwards?: Afterwards }> {
  const module = moduleOf(step);
  const { written } = step.action;
  return Deadline.within(step.timeout + (module.extraTime?.(written) ?? 0), signal, async (deadline) => {
    const observations: Observation[] = [];
    const send: StepContext['send'] = async (input) => {
      await session.requireApp();
      deadline.signal.throwIfAborted();
      beforeInput();
      return deadline.race(input(), { unmet: 'The input could not be sent' });
    };
    const sample: StepContext['sample'] = (name, value) =>
      void observations.push({ type: 'sample', name, value, at: now() });
    const work = async (): Promise<Afterwards | undefined> => {
      const scope =
        step.in === undefined ? anywhere : { name: step.in, window: await session.scene.named.one(step.in, deadline) };
      const context = { session, step, deadline, scope, send, sample };
      if (!isInput(module)) return module.run(written, context);
      observations.push(...(await sendAndWitness(module, context)));
      // A crash also closes windows and hides elements.
      if (step.effects.some(({ kind }) => kind === 'closes' || kind === 'hides')) await session.requireApp();
      return undefined;
    };
    try {
      // A frozen app can hang any call, so the whole step is raced. `send` keeps an abandoned one from acting.
      // It starts after the race, so that each of its own waits gives the time-out its words.
      return {
        observations,
        afterwards: await deadline.race(Promise.resolve().then(work), { unmet: 'The step did not finish' }),
      };
    } catch (error) {
      throw Object.assign(asFault(error), { callLog: deadline.log.entries });
    }
  });
}
