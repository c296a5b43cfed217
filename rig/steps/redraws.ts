import type { Deadline } from '../base/deadline.js';
import { blocked, failed } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { Cells, Change } from '../checks/redrawn.js';
import { changeBetween } from '../checks/redrawn.js';
import type { Rect } from '../model/geometry.js';
import { inflate, moved, sameRect } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import { sameSize } from '../model/image.js';
import type { RedrawEffect } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import { isMapping } from '../schema/yaml.js';
import { firstFrame } from '../ui/clip.js';
import { OwnMotion } from '../ui/own-motion.js';
import { ownPartOf } from '../ui/title-bar.js';
import type { Picture } from '../ui/window-pictures.js';
import type { StepContext } from './context.js';
import type { AreaDrawing } from './drawing.js';
import { fixedDrawing } from './drawing.js';
import { acceptFrame } from './pixel-timing.js';

export const redrawn = values.byShape<RedrawEffect>((value) =>
  isMapping(value)
    ? elementSelector.transform((element) => ({ kind: 'redraws', element }))
    : values.name.transform((window) => ({ kind: 'redraws', window })),
);

/** For each launch, what each effect's place does by itself. */
const learnt = new WeakMap<object, WeakMap<RedrawEffect, OwnMotion>>();

function ownMotionOf(launch: object, effect: RedrawEffect): OwnMotion {
  const effects = learnt.get(launch) ?? new WeakMap<RedrawEffect, OwnMotion>();
  const motion = effects.get(effect) ?? new OwnMotion();
  learnt.set(launch, effects.set(effect, motion));
  return motion;
}

type Arming = Pick<StepContext, 'session' | 'deadline' | 'scope'> & { input: string };

/** `region` is from the top left of the window. */
async function placeOf(
  effect: RedrawEffect,
  { session: { scene }, deadline, scope }: Arming,
): Promise<{ window: AppWindow; region: Rect; label: string }> {
  if ('window' in effect) {
    const window = await scene.named.one(effect.window, deadline);
    const own = await deadline.race(ownPartOf(scene.driver, window));
    return {
      window,
      region: moved(own, { x: -window.bounds.x, y: -window.bounds.y }),
      label: `The window ${quote(effect.window)}`,
    };
  }
  const label = scene.describe(effect.element, scope);
  const match = await scene.target(effect.element, scope, deadline);
  const region = await scene.until(
    deadline,
    { goal: 'its place', unmet: `${label} did not get a place on screen` },
    () => scene.engine.boundsOf(match),
  );
  return { window: match.window, region, label };
}

/** Waits until a place is at rest, and gives the wait for its pixels to differ from then. */
export async function armRedraws(
  effect: RedrawEffect,
  arming: Arming,
): Promise<(deadline: Deadline) => Promise<{ at: number; drawing: AreaDrawing }>> {
  const {
    session: { scene },
    deadline,
    input,
  } = arming;
  const { pixels } = scene;
  const { window, region, label } = await placeOf(effect, arming);
  const motion = ownMotionOf(scene, effect);
  const gone = `The window ${quote(window.title)} closed, and so was not redrawn.`;
  const changeOf = (before: Picture, after: Picture, ignored?: Cells): Change | undefined => {
    if (before.image === after.image) return undefined;
    if (!sameSize(before.image, after.image))
      throw blocked(`${label} changed its size, so its pixels cannot be compared. Use "shows" with "ocr" or "image".`);
    const covered = [...before.covered, ...after.covered];
    return changeBetween(before.image, after.image, { region, covered, ignored, density: before.density });
  };
  const before = await pixels.clock.aside(async () => {
    const take = async (): Promise<Picture> => (await pixels.pictures.quick(window)) ?? Promise.reject(failed(gone));
    const changes = (...pictures: Parameters<typeof changeOf>): Cells | undefined => changeOf(...pictures)?.cells;
    return motion.awaitRest({ take, changes, signal: deadline.signal }, label);
  });

  const wording = {
    goal: 'its pixels to change',
    unmet: `${input} did not redraw ${'window' in effect ? quote(effect.window) : label}`,
    seen: motion.restless?.isEmpty ? undefined : 'A part of it changes by itself, and was left out.',
  };
  return async (within) => {
    const { after, change } = await scene.until(within, wording, async () => {
      const pictures = await pixels.pictures.steady(window);
      const after = pictures.at(-1);
      if (!after) throw failed(gone);
      const [change, ...later] = pictures.map((picture) => changeOf(before, picture, motion.restless));
      return change && !later.includes(undefined) && { after, change };
    });
    const origin = inflate(after.window.bounds, 0);
    const clip = pixels.screen?.clip(origin, pixels.screen.recordedSince);
    const differs = (image: Image): boolean => changeOf(before, { ...after, image }, motion.restless) !== undefined;
    const at =
      clip && sameRect(clip.before, origin)
        ? await pixels.clock.aside(() => firstFrame(clip, after.at, differs))
        : undefined;
    if (at !== undefined) acceptFrame(at, pixels, within, label);
    return {
      at: at ?? after.since,
      drawing: { ...fixedDrawing(after.window, label, moved(change.bounds, origin)), drawnAt: at },
    };
  };
}
