// How long an effect's look must stay before it counts as its content.

import { briefly } from '../base/deadline.js';
import type { ElementFacts, Role } from '../model/elements.js';
import { intersect, type Rect } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import { awaitContent, type Content, type ContentWait, round } from '../ui/await-content.js';
import type { Drawing } from '../ui/drawing.js';
import { briefQuiet } from '../ui/final-look.js';
import type { Match } from '../ui/match.js';
import type { Scene } from '../ui/scene.js';
import type { ScreenHistory } from '../ui/screen-history.js';
import { ownPartOf } from '../ui/title-bar.js';

/** For a measured effect: a control, anything else, and a look with nothing to read in it, as a skeleton's. */
const quiet = { control: 400, usual: 1000, blocks: 5000 };
const longestPatience = 5000;
const roleLimit = 1000;
/** Motion in less of a region is a spinner. */
export const spinnerShare = 0.25;

const controls: (Role | undefined)[] = [
  ...(['button', 'checkbox', 'radio', 'combobox', 'textfield', 'password', 'link', 'slider', 'scrollbar'] as const),
  ...(['tab', 'toolbar', 'menubar', 'menu', 'menuitem', 'progressbar'] as const),
];

const isAnimated = ({ portable, native }: ElementFacts['role']): boolean =>
  portable === 'text' || portable === 'image' || /animation|busy|video/i.test(native);

export interface ContentRequest extends Omit<ContentWait, 'ping' | 'quiet' | 'patience' | 'mayMove'> {
  /** Whether the frame's time is taken. Otherwise it only matters that content came. */
  isTimed: boolean;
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

export async function contentOf(scene: Scene, screen: ScreenHistory, request: ContentRequest): Promise<Content> {
  const { isTimed, window, element, finalLook, first, signal } = request;
  if (!isTimed && finalLook.isTransition && finalLook.timesSeen > 1) return { at: first.at };
  if (element && finalLook.timesSeen === 0)
    finalLook.role = (await briefly(roleLimit, signal, () => scene.accessibility.read(element.ref, ['role'])))?.role;
  const { role } = finalLook;
  const isControl = controls.includes(role?.portable);
  const mayBeBlank = isControl || !role || role.portable === 'textarea' || role.portable === 'image';
  const content = await awaitContent(screen, {
    ...request,
    ping: () => scene.driver.windows.ping(window.owner),
    quiet({ hasFineDetail, edges }) {
      if (!isTimed) return briefQuiet;
      const isBlocks = !mayBeBlank && !hasFineDetail && edges > 0 && finalLook.timesSeen === 0;
      return quiet[isControl ? 'control' : isBlocks ? 'blocks' : 'usual'];
    },
    patience: isTimed ? longestPatience : round,
    mayMove: (share) => (element ? isControl || (role !== undefined && isAnimated(role)) : share >= spinnerShare),
  });
  const isLater = 'moving' in content || content.at > first.at;
  return isLater && (await briefly(roleLimit, signal, request.holds)) === false ? { at: first.at } : content;
}
