import { blocked, failed } from '../base/fault.js';
import { getOrInsert, memoized } from '../base/maps.js';
import { quote } from '../base/words.js';
import { Cells, type Change, changeBetween } from '../checks/redrawn.js';
import { firstFrame } from '../model/clip.js';
import { holds, inflate, moved, type Rect, sameRect } from '../model/geometry.js';
import { type Image, sameSize } from '../model/image.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads } from '../schema/written.js';
import { isMapping } from '../schema/yaml.js';
import { fixedDrawing } from '../ui/drawing.js';
import { OwnMotion, type Watched } from '../ui/own-motion.js';
import type { Scene } from '../ui/scene.js';
import { ownPartOf } from '../ui/title-bar.js';
import type { Picture } from '../ui/window-pictures.js';
import { defineEffect, type EffectContext, type EffectWait } from './define.js';
import { requireInTime } from './pixel-timing.js';

type RedrawEffect = { window: string } | { element: ElementSelector };

const windowOrElement: Reads<string | ElementDefinition, RedrawEffect> = values.byShape<RedrawEffect>((value) =>
  isMapping(value)
    ? elementSelector.transform((element) => ({ element }))
    : values.name.transform((window) => ({ window })),
);

/** In points. A change that is no taller, and lies under the pointer, may be a control's look while it is pressed. */
const tallestControl = 80;

/** For each launch, what the place of each step's effect does by itself. */
const learnt = new WeakMap<Scene, (place: string) => OwnMotion>();

/** `region` is from the top left of the window. */
async function placeOf(
  effect: RedrawEffect,
  { scene, deadline, scope }: EffectContext,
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
  const wording = { goal: 'its place', unmet: `${label} did not get a place on screen` };
  const region = await scene.until(deadline, wording, () => match.engine.boundsOf(match));
  return { window: match.window, region, label };
}

/** Waits until a place is at rest, and gives the wait for its pixels to differ from then. */
async function armRedraws(effect: RedrawEffect, arming: EffectContext): Promise<EffectWait> {
  const { step, scene, deadline, input } = arming;
  const { pixels } = scene;
  const { window, region, label } = await placeOf(effect, arming);
  const motionOf = getOrInsert(learnt, scene, () => memoized(() => new OwnMotion()));
  // One line of a script may name another place each time.
  const motion = motionOf(`${step.id} ${JSON.stringify(effect)}`);
  const gone = `The window ${quote(window.title)} closed, and so was not redrawn.`;
  const changeOf = (before: Picture, after: Picture, ignored?: Cells): Change | undefined => {
    if (before.image === after.image) return undefined;
    if (!sameSize(before.image, after.image)) {
      if ('window' in effect) return { cells: new Cells(), bounds: { ...after.window.bounds, x: 0, y: 0 } };
      throw blocked(
        `The window of ${label} changed its size, so its pixels cannot be compared. Use "shows" with "ocr" or "image".`,
      );
    }
    const covered = [...before.covered, ...after.covered];
    return changeBetween(before.image, after.image, { region, covered, ignored, density: before.density });
  };
  const watched: Watched = {
    take: async () => (await pixels.pictures.quick(window)) ?? Promise.reject(failed(gone)),
    changes: (...pictures) => changeOf(...pictures)?.cells,
    signal: deadline.signal,
  };
  const before = await scene.stopwatch.offClock('pixels', () => motion.awaitRest(watched, label));
  const { restless, looks = [] } = motion;
  const changeIn = (picture: Picture): Change | undefined => {
    const outside = changeOf(before, picture, restless);
    if (outside) return outside;
    const [change, ...others] = looks.map((look) => changeOf(look, picture));
    return others.includes(undefined) ? undefined : change;
  };
  const mayBeHighlight = ({ bounds }: Change): boolean =>
    scene.pressedAt !== undefined &&
    bounds.height <= tallestControl &&
    holds(inflate(moved(bounds, window.bounds), bounds.height), scene.pressedAt);

  const wording = {
    goal: 'its pixels to change',
    unmet: `${input} did not redraw ${'window' in effect ? quote(effect.window) : label}`,
    seen: restless?.isEmpty || looks.length > 0 ? undefined : 'A part of it changes by itself, and was left out.',
  };
  return async (within, { postedAt, sentAt }) => {
    const { after, change } = await scene.until(within, wording, async () => {
      const pictures = await pixels.pictures.steady(window);
      const after = pictures.at(-1);
      if (!after) throw failed(gone);
      const [change, ...later] = pictures.map(changeIn);
      if (!change || later.includes(undefined)) return undefined;
      if (!mayBeHighlight(change)) return { after, change };
      // A highlight fades again, so only what is left then counts.
      const atRest = await scene.stopwatch.offClock('pixels', () => motion.awaitEnd(watched));
      const left = changeIn(atRest);
      return left && { after: atRest, change: left };
    });
    // An effect that lies beside what blinks has moved that, so its looks are learnt again for the next input.
    if (looks.length > 0 && !changeOf(before, after, restless)) motion.restless = undefined;
    const origin = inflate(after.window.bounds, 0);
    const clip = pixels.screen?.clip(origin, postedAt);
    const differs = (image: Image): boolean => {
      const sofar = changeIn({ ...after, image });
      return sofar !== undefined && (mayBeHighlight(change) || !mayBeHighlight(sofar));
    };
    const at =
      clip && sameRect(clip.before, origin)
        ? await scene.stopwatch.offClock('pixels', () => firstFrame(clip, after.at, differs))
        : undefined;
    if (at !== undefined) requireInTime(at - sentAt, within, label);
    return {
      at: at ?? after.since,
      drawing: { ...fixedDrawing(after.window, label, moved(change.bounds, origin)), drawnAt: at },
    };
  };
}

export const redraws = defineEffect({
  kind: 'redraws',
  value: windowOrElement,
  help: 'A window or an element whose pixels must change',
  subject: (place) => place,
  ends: 'first frame with changed pixels',
  comparesPixels: true,
  arm: armRedraws,
});
