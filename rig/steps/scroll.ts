import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import { Look } from '../checks/look.js';
import { type LeastExtent, Motion } from '../checks/motion.js';
import { decode } from '../checks/pixels.js';
import type { Patch } from '../model/frames.js';
import type { Rect } from '../model/geometry.js';
import { centreOf, inflate } from '../model/geometry.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import type { Direction, PostedAt } from '../ports/input.js';
import { directions } from '../ports/input.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads } from '../schema/written.js';
import type { Scene } from '../ui/scene.js';
import type { Clip } from '../ui/screen-history.js';
import { followToRest } from '../ui/stillness.js';
import { inputStep } from './define.js';
import { placeOnScreen } from './drawing.js';
import { focusWindow } from './focus.js';
import type { Posted, Witness } from './posted.js';

/** A fast wheel, or a trackpad: two notches in each frame, so that a smooth app has something new for every one. */
const notchInterval = 1000 / 120;
/** Rows that move change by this much. A highlight under the pointer does not. */
const rowContrast = 64;
/** A scroll bar, and the glow at a list's end, lie within this of its edges. */
const edge = 24;
/** A spinner in a list changes no more of its length than this. */
const spinnerSize = 64;

export interface Scroll {
  on: ElementSelector;
  direction: Direction;
  for: number;
}

export type WrittenScroll = { on: ElementDefinition; direction?: Direction; for?: string };

const settings: Reads<WrittenScroll, Scroll> = values.onDemand(() =>
  values.fields({
    on: elementSelector,
    direction: values.choice('direction', directions).default('down'),
    for: values.milliseconds.default(1000),
  }),
);

/** The part of a list in which only its contents move. Text starts at the left and top, so little is cut there. */
function contentsOf({ x, y, width, height }: Rect, direction: Direction): Rect {
  const [across, down] = [width, height].map((length) => Math.min(edge, Math.floor(length / 5))) as [number, number];
  const [left, top] = direction === 'up' || direction === 'down' ? [0, down] : [across, 0];
  return { x: x + left, y: y + top, width: width - left - across, height: height - top - down };
}

function leastExtentIn(contents: Rect, direction: Direction): LeastExtent {
  const side = direction === 'up' || direction === 'down' ? 'height' : 'width';
  return { side, length: Math.min(spinnerSize, contents[side] / 3) };
}

/** Where there are no frames, a capture stands in for one. */
async function capturedPatch({ driver }: Scene, window: AppWindow): Promise<Patch> {
  const rect = inflate(window.bounds, 0);
  const { data } = await decode(await driver.windows.capture(window), rect);
  return { at: now(), rect, pixels: new Uint32Array(Uint8Array.from(data).buffer) };
}

export const scroll = inputStep({
  kind: 'scroll',
  keys: { scroll: settings },
  help: { scroll: 'Turns the wheel over an element, such as { on: { role: table }, direction: down, for: 1s }' },
  example: '{ on: { role: table }, direction: down, for: 1s }',
  extraTime: (action) => action.scroll.for,
  starts: 'first wheel event posted',
  ends: () => 'contents moved on screen',
  shows: 'motion',
  describe: ({ scroll: { on, direction } }, { session, scope }) =>
    `Scrolling ${session.scene.describe(on, scope)} ${direction}`,
  async prepare({ scroll: { on, direction, for: span } }, context) {
    const {
      session: { scene, screen },
      scope,
      deadline,
      send,
    } = context;
    const label = scene.describe(on, scope);
    const match = await scene.target(on, scope, deadline);
    const { window } = match;
    if (!window.transient) await focusWindow(context, window);
    const place = await scene.until(deadline, { goal: 'its place', unmet: `${label} got no place on screen` }, () =>
      placeOnScreen(scene, match),
    );
    const target = { ...centreOf(place), owner: window.owner, windows: [window.id] };
    const contents = contentsOf(place, direction);
    const captured = screen ? undefined : new Look(contents).paste(await capturedPatch(scene, window));
    const turn = (): Promise<PostedAt> => scene.driver.input.scroll(target, direction);

    return async () => {
      const postedAt = await send(turn);
      const replay = screen?.replay(contents, postedAt);
      const look = replay?.look ?? captured;
      if (!look) throw blocked(`${label} is off screen, so its motion cannot be seen.`);
      const motion = new Motion(look, screen?.frames.period ?? 0, rowContrast, leastExtentIn(contents, direction));
      let clip: Clip | undefined;
      const catchUp = (patches: Patch[] = []): void => {
        for (const patch of patches) motion.add(patch);
        // By the end of a long scroll, its start is no longer kept.
        if (motion.times.length > 0) clip ??= screen?.clip(window.bounds, postedAt);
      };
      const witness: Witness = async (within) => {
        const unmet = `Scrolling ${label} ${direction} moved nothing`;
        for (let notch = 1; notch * notchInterval < span; notch += 1) {
          await sleep(Math.max(0, postedAt + notch * notchInterval - now()), undefined, { signal: within.signal });
          // After a delay of the rig's own, the notches that are overdue would come as one burst.
          if (now() - postedAt < (notch + 2) * notchInterval)
            await within.race(turn(), { unmet: 'The input could not be sent' });
          catchUp(replay?.next());
        }
        return within.poll({ goal: 'the contents to move', unmet }, async () => {
          catchUp(replay ? replay.next() : [await capturedPatch(scene, window)]);
          return motion.times[0];
        });
      };
      if (!screen || !replay) return { postedAt, witness };
      const follow: Posted['motion'] = async (within) => {
        await followToRest(scene, screen, replay, motion, window.owner, within, `${label} did not come to rest`);
        return { times: motion.times, clip };
      };
      return { postedAt, witness, motion: follow };
    };
  },
});
