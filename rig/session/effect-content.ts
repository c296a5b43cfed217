// How long an effect's look must stay before it counts as its content.

import { sleep } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import type { ElementFacts, Role } from '../model/elements.js';
import { intersect, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import { awaitContent, type Content, type ContentWait, round } from '../ui/await-content.js';
import type { Drawing } from '../ui/drawing.js';
import { briefQuiet } from '../ui/final-look.js';
import type { Match } from '../ui/match.js';
import { noParts, paintedNotices, partsIn } from '../ui/placeholder-parts.js';
import type { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { ownPartOf } from '../ui/title-bar.js';

/** For a measured effect: a control, anything else, and a look of plain blocks or with less in it than before. */
const quiet = { control: 400, usual: 1000, sparse: 5000 };
/** A placeholder matters where it would break a budget, so a look under one must stay this many times as long. */
const budgetsToStay = 4;
const longestPatience = 5000;
const roleLimit = 1000;
const walkLimit = 3000;
/** Motion in less of a region is a spinner. */
export const spinnerShare = 0.25;

const controls: (Role | undefined)[] = [
  ...(['button', 'checkbox', 'radio', 'combobox', 'textfield', 'password', 'link', 'slider', 'scrollbar'] as const),
  ...(['tab', 'toolbar', 'menubar', 'menu', 'menuitem', 'progressbar'] as const),
];

const isAnimated = ({ portable, native }: ElementFacts['role']): boolean =>
  portable === 'image' || /animation|busy|video/i.test(native);

/** Whether the element itself keeps changing, as a timer does. */
async function isTicking(element: Match, signal: AbortSignal): Promise<boolean> {
  const read = (): Promise<string | undefined> => briefly(roleLimit, signal, () => element.engine.stateOf(element));
  const earlier = await read();
  await sleep(briefQuiet, signal);
  return (await read()) !== earlier;
}

export interface ContentRequest extends Omit<ContentWait, 'ping' | 'quiet' | 'partsIn' | 'patience' | 'mayMove'> {
  /** Whether the frame's time is taken. Otherwise it only matters that content came. */
  isTimed: boolean;
  /** The highest limit on that time. */
  budget?: number;
  window: AppWindow;
  /** Absent for a window. */
  element?: Match;
  /** Whether the effect still holds. A later look of what has gone is not its content. */
  holds(): Promise<boolean>;
}

type Subject = Pick<ContentRequest, 'window' | 'element' | 'locate' | 'holds'> & { region?: Rect };

/** Undefined for an effect that has no content, such as an element that goes. */
export async function subjectOf(drawing: Drawing, scene: Scene, screen: Rect): Promise<Subject | undefined> {
  if (!('window' in drawing))
    return drawing.content && { ...drawing.content, window: drawing.in, locate: drawing.locate };
  const window = await drawing.window();
  if (!window) return undefined;
  const locate = (): Promise<Rect | undefined> =>
    scene.current(window).then((now) => now && ownPartOf(scene.driver, now));
  // A title bar that the system draws is no content.
  const region = intersect(await ownPartOf(scene.driver, window), screen);
  return region && { window, region, locate, holds: async () => (await scene.current(window)) !== undefined };
}

/** `blocks` is for a list or a panel that has only plain bars, which may be a skeleton or a chart. */
export async function contentOf(
  scene: Scene,
  screen: ScreenHistory,
  request: ContentRequest,
): Promise<Content | 'blocks'> {
  const { isTimed, budget = 0, window, element, finalLook, first, signal } = request;
  if (!isTimed && finalLook.isTransition && finalLook.timesSeen > 1) return { at: first.at };
  if (element && finalLook.timesSeen === 0)
    finalLook.role = (await briefly(roleLimit, signal, () => scene.accessibility.read(element.ref, ['role'])))?.role;
  const { role } = finalLook;
  const isControl = controls.includes(role?.portable);
  const mayBeBlank = isControl || !role || /^(text|textarea|image)$/.test(role.portable ?? '');
  const content = await awaitContent(screen, {
    ...request,
    ping: () => scene.driver.windows.ping(window.owner),
    quiet(drawn) {
      if (!isTimed) return briefQuiet;
      const isBlocks = !mayBeBlank && drawn.look.isBlocks && finalLook.timesSeen === 0;
      const isSparse = isBlocks || (!isControl && finalLook.isLacking(drawn));
      return Math.max(quiet[isSparse ? 'sparse' : isControl ? 'control' : 'usual'], budgetsToStay * budget);
    },
    async partsIn(image) {
      // A tool would record the walk, and the timing pass has judged this.
      if (scene.finder.isMeasured) return { ...noParts, fields: [image] };
      const read = (within: AbortSignal) => partsIn(scene.accessibility, window, image, element?.ref, within);
      const parts = (await briefly(walkLimit, signal, read)) ?? noParts;
      // A step that awaits a short label means its words, whatever they are.
      const painted =
        isControl || role?.portable === 'text' ? [] : await paintedNotices(scene.pixels.finds, image, parts);
      return {
        ...parts,
        waitNotices: [...parts.waitNotices, ...painted],
        isWaiting: parts.isWaiting || painted.length > 0,
        // Where no time is taken, a heading shows that the step has worked.
        headings: isTimed ? parts.headings : [],
      };
    },
    patience: isTimed ? longestPatience : round,
    async mayMove(share) {
      if (!element) return share >= spinnerShare;
      return isControl || (role !== undefined && isAnimated(role)) || isTicking(element, signal);
    },
  });
  if (isTimed && !mayBeBlank && finalLook.isBlocks && 'at' in content) return 'blocks';
  const isLater = 'moving' in content || content.at > first.at;
  return isLater && (await briefly(roleLimit, signal, request.holds)) === false ? { at: first.at } : content;
}
