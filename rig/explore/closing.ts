import { roleOf } from '../model/elements.js';
import type { Session } from '../session/session.js';
import { selectorsAmong, textToMatch } from '../ui/selector-text.js';
import { type Rest, tryStep, type View } from './explore.js';

/** A click on the first button whose name fits, if there is one. */
export function clickOnButton({ nodes }: View, name: RegExp): object[] {
  const button = nodes.find(
    (node) => roleOf(node) === 'button' && !node.facts.role?.isChrome && name.test(node.facts.name ?? ''),
  );
  return button ? [{ click: selectorsAmong(nodes)(button) }] : [];
}

/** The plan's step will have `in`. Here the window has no name yet, and another may have such a button too. */
function inWindowOf({ nodes: [root] }: View, step: object): object {
  const name = root?.facts.name?.trim();
  if (!name || !('click' in step)) return step;
  const role = root?.facts.role?.portable ?? root?.facts.role?.native;
  return { click: { ...(step.click as object), within: { role, name: textToMatch(name) } } };
}

/** Tries each step in turn on what was opened, and gives the one that closed it. */
export async function findCloser(
  session: Session,
  view: View,
  ways: readonly object[],
  isOpen: (views: View[]) => boolean | Promise<boolean>,
  rest?: Rest,
): Promise<object | undefined> {
  for (const step of ways) {
    // In any other window, these would be commands that nobody asked for.
    if (!view.window.transient && (await session.launched.scene.frontWindow())?.id !== view.window.id) break;
    if (!(await isOpen(await tryStep(session, inWindowOf(view, step), rest)))) return step;
  }
  return undefined;
}

export const showsWindowOf =
  ({ window: { id } }: View) =>
  (views: readonly View[]): boolean =>
    views.some(({ window }) => window.id === id);
