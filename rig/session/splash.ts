// Tells a splash screen that does not say what it is from the app's own first window.

import { now } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { duration } from '../base/words.js';
import { asksToWait } from '../checks/wait-words.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import type { AppWindow } from '../model/windows.js';
import { describeWindow } from '../ui/describe.js';
import type { Scene } from '../ui/scene.js';
import { walkWindow } from '../ui/tree.js';

/** A window that stays for this long, and does not say that it is loading, is the app's own. */
const splashTime = 5000;
const answerLimit = 1000;
const listInterval = 50;
const readInterval = 250;
/** A window that says more has contents of its own. */
const mostSplashTexts = 6;
const mostButtonsWhileLoading = 2;

const loadingWords =
  /^\W*(loading|starting|launching|initiali[sz]ing|splash)\b(?! (at|in|on|from|with)\b)|\bplease wait\b/i;
const passiveRoles = ['window', 'group', 'text', 'image', 'progressbar'];

/** To be able to cancel the start is not to have the app. */
const isControl = (node: TreeNode): boolean =>
  !passiveRoles.includes(roleOf(node) ?? 'group') && !node.facts.role?.isChrome && node.facts.name !== 'Cancel';

interface Contents {
  hasControl: boolean;
  /** A button or two, beside a label that asks to wait. It may be all that the app has to show. */
  hasButtons?: boolean;
  hasText: boolean;
  saysLoading: boolean;
  isBorderless: boolean;
}

/** Undefined if the window has no tree, or gives no answer. It stops once there are enough controls. */
function readContents(scene: Scene, window: AppWindow, signal: AbortSignal): Promise<Contents | undefined> {
  return briefly(answerLimit, signal, async (within) => {
    let hasControl = false;
    let buttons = 0;
    const descend = (node: TreeNode): boolean => {
      if (isControl(node) && roleOf(node) === 'button') buttons += 1;
      else hasControl ||= isControl(node) && roleOf(node) !== 'menubar';
      hasControl ||= buttons > mostButtonsWhileLoading;
      return !hasControl && roleOf(node) !== 'menubar';
    };
    const nodes = await walkWindow(scene.accessibility, window, ['role', 'name'], { descend, signal: within });
    const texts = nodes.flatMap((node) => (roleOf(node) === 'text' && node.facts.name?.trim()) || []);
    const hasTitleBar = nodes.some(({ facts }) => facts.role?.isChrome) || (nodes.length === 1 && window.title !== '');
    // A menu bar and a button or two are there before the contents, so they count only once those no longer ask to wait.
    const isLoading = texts.length > 0 && texts.every(asksToWait);
    hasControl ||= !isLoading && (buttons > 0 || nodes.some((node) => roleOf(node) === 'menubar'));
    return {
      hasControl,
      hasButtons: buttons > 0,
      hasText: texts.length > 0,
      saysLoading:
        !hasControl &&
        texts.length <= mostSplashTexts &&
        texts.some((text) => loadingWords.test(text) || asksToWait(text)),
      isBorderless: window.isBorderless ?? (scene.driver.windows.drawsTitleBars && !hasTitleBar),
    };
  });
}

export interface SplashWatch {
  /** The windows that may be the app's own. */
  candidates(): Promise<AppWindow[]>;
  /** A prompt may hold the start up. */
  beforeRead(): Promise<unknown>;
  /** Whether a window with a title bar is watched too, if it has no control. */
  isThorough: boolean;
  /** An earlier launch has seen this window stay. */
  hasStayed: boolean;
  /** For how long, and since when, it may say that it is loading. */
  timeout: number;
  startedAt: number;
  signal: AbortSignal;
}

export type FirstWindow =
  | { is: 'splash' }
  /** `loadedAt`: it said that it was loading until then. `bare`: it has no border and no control, as a splash screen has. */
  | { is: 'own'; wasWatched: boolean; loadedAt?: number; bare?: { hasText: boolean } };

/** Looks at a window that has been drawn. One that may be a splash screen is watched until that is known. */
export async function watchFirstWindow(scene: Scene, window: AppWindow, watch: SplashWatch): Promise<FirstWindow> {
  const { isThorough, hasStayed, timeout, startedAt, signal } = watch;
  const isBorderless = window.isBorderless ?? (scene.driver.windows.drawsTitleBars && window.title === '');
  const unread: Contents = { hasControl: false, hasText: false, saysLoading: false, isBorderless };
  let contents = (await readContents(scene, window, signal)) ?? unread;
  let readAt = now();
  let loadedAt: number | undefined;
  const looksLikeSplash = (): boolean =>
    contents.isBorderless || contents.saysLoading || loadingWords.test(window.title);
  const own = (wasWatched: boolean): FirstWindow => {
    const { hasControl, hasText } = contents;
    return { is: 'own', wasWatched, loadedAt, bare: contents.isBorderless && !hasControl ? { hasText } : undefined };
  };
  const hasClosed = () => briefly(answerLimit, signal, async () => !(await scene.current(window)));
  if (!looksLikeSplash() && !isThorough)
    return contents === unread && (await hasClosed()) ? { is: 'splash' } : own(false);

  for (const start = now(); !contents.hasControl; await scene.driver.windows.pause(listInterval)) {
    if (await hasClosed()) return { is: 'splash' };
    const windows = await briefly(answerLimit, signal, watch.candidates);
    const other = windows?.findLast(({ id }) => id !== window.id);
    const hasLasted = now() - (loadedAt ?? start) > splashTime;
    if ((!contents.saysLoading || contents.hasButtons) && (hasStayed || hasLasted)) return own(true);
    if (contents.saysLoading && hasLasted && other) return { is: 'splash' };
    if (contents.saysLoading && now() - startedAt > timeout)
      throw failed(
        `The app did not get past its splash screen within ${duration(timeout)}: ${describeWindow(window)} still says that it is loading, and has nothing to work with.\nIf the app is ready then, give app.ready a window with "has".`,
      );
    if (now() - readAt < readInterval) continue;

    await watch.beforeRead();
    if (other && looksLikeSplash() && (await readContents(scene, other, signal))?.hasControl) return { is: 'splash' };
    const wasLoading = contents.saysLoading;
    contents = (await readContents(scene, window, signal)) ?? contents;
    readAt = now();
    if (wasLoading) loadedAt = contents.saysLoading ? undefined : readAt;
  }
  return own(false);
}
