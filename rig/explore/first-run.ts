import type { Session } from '../session/session.js';
import { clickOnButton, findCloser, showsWindowOf } from './closing.js';
import { mainOf, type View, viewsAtRest, withoutPopups } from './explore.js';
import { windowSelector } from './inspect.js';

const mostPrompts = 3;

const declining = /^(Close|No|No,? thanks|Not now|Later|Remind me later|Skip|Cancel|Dismiss|Got it)$/i;
/** Beside Cancel it would agree to something, so it comes last. */
const okay = /^OK$/i;

const greeting = /\b(welcome|help|tips?|what.s new|release notes)\b/i;

export interface Prompt {
  title: string;
  window: object;
  /** Empty for the window's own close button. */
  closer: object;
}

/** The window in front is a prompt if it is a dialog, or lies over the main window with such a button or title. */
async function promptAmong(session: Session, views: readonly View[]): Promise<View | undefined> {
  const front = await session.launched.scene.frontWindow();
  const view = withoutPopups(views).find(({ window }) => window.id === front?.id);
  if (!view) return undefined;
  const isDialog = view.nodes.some(
    ({ parent, facts }) => !parent && (facts.role?.isAlert || /dialog/i.test(facts.role?.native ?? '')),
  );
  const canDecline = [declining, okay].some((name) => clickOnButton(view, name).length > 0);
  return isDialog || (view !== mainOf(views) && (canDecline || greeting.test(view.window.title))) ? view : undefined;
}

/** Closes the prompts, and gives them with what shows afterwards. */
export async function dismissPrompts(session: Session, first: View[]): Promise<{ prompts: Prompt[]; views: View[] }> {
  const prompts: Prompt[] = [];
  let views = first;
  while (prompts.length < mostPrompts) {
    const view = await promptAmong(session, views);
    if (!view) break;
    const window = windowSelector(view, views, session.workspace.home);
    // A window that has just come up may not take keys yet.
    const ways = [...clickOnButton(view, declining), { press: 'Escape' }, ...clickOnButton(view, okay)];
    const closer = await findCloser(session, view, ways, showsWindowOf(view));
    prompts.push({ title: view.window.title, window, closer: closer ?? {} });
    views = (await viewsAtRest(session, { stillTime: 1500 })).filter((other) => other.window.id !== view.window.id);
    if (!closer) break;
  }
  return { prompts, views };
}
