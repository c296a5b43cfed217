import { failed, unlessUnanswerable } from '../base/fault.js';
import { duration } from '../base/words.js';
import { DrawnWindow } from '../checks/drawn-window.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import type { Image } from '../model/image.js';
import type { AppWindow } from '../model/windows.js';
import { awaitDrawn, type FrameWait } from './await-drawn.js';
import { describeWindow } from './describe.js';
import type { WindowDrawing } from './drawing.js';
import type { Scene } from './scene.js';
import type { ScreenHistory } from './screen-history.js';
import { ownPartOf } from './title-bar.js';
import { walk } from './tree.js';

const answerLimit = 5000;

const showsItsName = new Set(['text', 'button', 'checkbox', 'radio', 'link', 'tab', 'menuitem', 'cell']);

const shownText = (node: TreeNode): boolean =>
  node.parent !== undefined &&
  !node.facts.role?.isChrome &&
  Boolean((showsItsName.has(roleOf(node) ?? '') ? node.facts.name : node.facts.value)?.trim());

/** A window without a tree has no text to hold its pixels to. One that gives no answer may. */
async function hasText(scene: Scene, window: AppWindow | undefined, signal: AbortSignal): Promise<boolean> {
  const { accessibility } = scene;
  const unmet = 'The window is one flat colour, and did not tell whether it has text';
  const nodes = await scene.untilWithin(answerLimit, signal, { goal: "the window's text", unmet }, async () => {
    const root = window && (await accessibility.rootOf(window).catch(unlessUnanswerable));
    return root ? walk(accessibility, root, ['role', 'name', 'value']) : [];
  });
  return nodes.some(shownText);
}

/** `blank` is a sentence on a window that has had nothing to show. */
type WindowFrame = { at: number; region: Rect; blank?: string } | { why: 'no place' | 'lost' };

/** Waits for a new window's first frame. One that has nothing to show gets only `patience`, and one that is not drawn fails. */
export async function awaitWindow(
  scene: Scene,
  screen: ScreenHistory,
  drawing: WindowDrawing,
  wait: FrameWait,
  patience: number,
): Promise<WindowFrame> {
  const { limit, signal } = wait;
  let window = await drawing.window();
  const locate = async (): Promise<Rect | undefined> => {
    window = (await drawing.window()) ?? window;
    return window?.bounds;
  };
  const detectorFor = async (before: Image): Promise<DrawnWindow> =>
    new DrawnWindow(before, window ? await ownPartOf(scene.driver, window) : before, window?.shownAt);
  const hasNoMoreToShow = async ({ partlyAt, flatSince }: DrawnWindow): Promise<boolean> =>
    partlyAt !== undefined || (flatSince !== undefined && !(await hasText(scene, window, signal)));

  const first = Math.min(limit, patience);
  let drawn = await awaitDrawn(screen, { ...wait, limit: first, locate, detectorFor });
  if ('why' in drawn && drawn.why === 'not drawn' && first < limit && !(await hasNoMoreToShow(drawn.detector)))
    drawn = await awaitDrawn(screen, { ...wait, limit: limit - first, locate, detectorFor });
  if ('at' in drawn || drawn.why !== 'not drawn') return drawn;
  const { region, detector } = drawn;
  const title = window ? `The window ${describeWindow(window)}` : 'The window';
  const at = detector.partlyAt ?? detector.flatSince;
  if (at === undefined) throw failed(`${title} is on screen, but was not drawn within ${duration(limit)}.`);
  if (!(await hasNoMoreToShow(detector)))
    throw failed(`${title} stayed one flat colour for ${duration(limit)}, although its accessibility tree has text.`);
  const look = detector.partlyAt === undefined ? 'stayed one flat colour' : 'was painted only in a small part';
  return { at, region, blank: `${title} ${look} for ${duration(first)}.` };
}
