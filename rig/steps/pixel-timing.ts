// Recognition takes far longer than most effects do. So once one has been found, its time is looked up in the frames.
import type { Deadline } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import { inflate, intersect, moved } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { isOfPixels } from '../model/selectors.js';
import type { Effect, ElementEffect } from '../model/steps.js';
import { firstFrame } from '../ui/clip.js';
import type { Match } from '../ui/match.js';
import type { PixelEngine, PixelMatch } from '../ui/pixel-engine.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { StepContext } from './context.js';
import type { Drawing } from './drawing.js';

/** In points. Text is found only with some ground around it. */
const margin = 16;

const boundaries: Partial<Record<Effect['kind'], string>> = {
  shows: 'first frame in which it is recognised',
  hides: 'first frame in which it is no longer recognised',
  changes: 'first frame in which something else is recognised',
};

/** Where an effect ends a measure, if it is found in the pixels. */
export const pixelBoundaryOf = (effect: Effect): string | undefined =>
  'element' in effect && isOfPixels(effect.element) ? boundaries[effect.kind] : undefined;

async function frameOf(
  kind: ElementEffect['kind'],
  { selector, find, window }: PixelMatch,
  seenAt: number,
  { screen, finds }: PixelEngine,
): Promise<number | undefined> {
  const place = moved(find.whole, window.bounds);
  // A text that changes may grow.
  const wider = kind === 'changes' ? { ...place, x: window.bounds.x, width: window.bounds.width } : place;
  const region = intersect(inflate(wider, margin), inflate(window.bounds, 0));
  const clip = region && screen?.clip(region, screen.recordedSince);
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

/** Holds the time of a frame to the step's time-out, from which recognition was left out, and counts it in `cycle`. */
export function acceptFrame(at: number, { clock }: PixelEngine, { limit }: Deadline, subject: string): void {
  const taken = at - clock.since;
  if (taken > limit)
    throw failed(`${subject} was drawn only after ${duration(taken)}, and the time-out is ${duration(limit)}.`);
  clock.countUntil(at);
}

/** Gives an effect that is found in the pixels their time. Any other wait stays as it is. */
export function timedByPixels<Seen extends { at: number; drawing?: Drawing; matches?: Match[]; confirm?: unknown }>(
  { kind, element }: ElementEffect,
  wait: (deadline: Deadline) => Promise<Seen>,
  { session: { scene }, scope }: Pick<StepContext, 'session' | 'scope'>,
): (deadline: Deadline) => Promise<Seen> {
  if (!isOfPixels(element)) return wait;
  const { pixels } = scene;
  return async (deadline) => {
    // A search of the pixels is never cached, so there is nothing to confirm.
    const seen = { ...(await wait(deadline)), confirm: undefined };
    const matches = (seen.matches ?? []).filter(isPixelMatch);
    const seenAt = kind === 'shows' ? seen.at : pixels.lookedAt;
    const frames: number[] = [];
    for (const match of matches) frames.push((await frameOf(kind, match, seenAt, pixels)) ?? Infinity);
    const at = kind === 'shows' ? Math.min(...frames) : Math.max(...frames);
    if (!Number.isFinite(at)) return { ...seen, at: seenAt };
    acceptFrame(at, pixels, deadline, `The effect on ${scene.describe(element, scope)}`);
    return { ...seen, at, drawing: seen.drawing && { ...seen.drawing, drawnAt: at } };
  };
}
