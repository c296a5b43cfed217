// Recognition takes far longer than most effects do. So once one has been found, its time is looked up in the frames.

import type { Deadline } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import { undecided } from '../checks/verdict.js';
import { firstFrame } from '../model/clip.js';
import { inflate, intersect, moved } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import { placeOfStep } from '../model/steps.js';
import { isPixelMatch, type PixelEngine, type PixelMatch } from '../ui/pixel-engine.js';
import type { EffectContext, EffectWait } from './define.js';

/** In points. Text is found only with some ground around it. */
const margin = 16;
/** Two looks that are further apart had recognition between them. */
const longestGap = 100;

type PixelEffect = { kind: 'shows' | 'hides' | 'changes'; element: ElementSelector };

async function frameOf(
  kind: PixelEffect['kind'],
  { selector, find, window }: PixelMatch,
  [since, seenAt]: [number, number],
  { screen, finds }: PixelEngine,
): Promise<number | undefined> {
  const place = moved(find.whole, window.bounds);
  // A text that changes may grow.
  const wider = kind === 'changes' ? { ...place, x: window.bounds.x, width: window.bounds.width } : place;
  const region = intersect(inflate(wider, margin), inflate(window.bounds, 0));
  const clip = region && screen?.clip(region, since);
  const holds = async (image: Image): Promise<boolean> => {
    const picture = { image, density: 1 };
    const offset = { x: window.bounds.x - image.x, y: window.bounds.y - image.y };
    if (kind === 'changes')
      return (await finds.hasChanged(selector, { ...find, whole: moved(find.whole, offset) }, picture)) === true;
    const there = (await finds.of(selector, picture)).filter(({ bounds }) =>
      intersect(bounds, moved(find.bounds, offset)),
    );
    return kind === 'hides' ? there.length === 0 : there.some(({ doubt }) => !doubt);
  };
  return clip && firstFrame(clip, seenAt, holds);
}

/** Holds the time of a frame to the step's time-out, from which recognition was left out. */
export function requireInTime(taken: number, { limit }: Deadline, subject: string): void {
  if (taken > limit)
    throw failed(`${subject} was drawn only after ${duration(taken)}, and the time-out is ${duration(limit)}.`);
}

/** Gives an effect that is found in the pixels their time. Any other wait stays as it is. */
export function timedByPixels(
  { kind, element }: PixelEffect,
  wait: EffectWait,
  { scene, scope, session, step }: EffectContext,
): EffectWait {
  if (!isOfPixels(element)) return wait;
  const { pixels } = scene;
  return async (deadline, input) => {
    const { confirm, ...seen } = await wait(deadline, input);
    // A search of the pixels is never cached, so this asks nothing.
    await confirm?.(deadline);
    const matches = (seen.matches ?? []).filter(isPixelMatch);
    const seenAt = kind === 'shows' ? seen.at : pixels.lookedAt;
    const frames: number[] = [];
    for (const match of matches)
      frames.push((await frameOf(kind, match, [input.postedAt, seenAt], pixels)) ?? Infinity);
    const at = kind === 'shows' ? Math.min(...frames) : Math.max(...frames);
    if (!Number.isFinite(at)) {
      const gap = seenAt - Math.max(deadline.unmetAt, input.postedAt);
      const what = `"${step.measure}", since no frame of its effect was kept, and the pixels were not read for ${duration(gap)}.`;
      if (step.measure && gap > longestGap)
        session.softChecks.record({ ...undecided(`time of ${step.measure}`, true, what), place: placeOfStep(step) });
      return { ...seen, at: seenAt };
    }
    requireInTime(at - input.sentAt, deadline, `The effect on ${scene.describe(element, scope)}`);
    return { ...seen, at, drawing: seen.drawing && { ...seen.drawing, drawnAt: at } };
  };
}
