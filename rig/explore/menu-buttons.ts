// Without a menu bar, the menus hang from buttons, and several of those may have one name.

import { ancestorsOf, roleOf, type TreeNode } from '../model/elements.js';
import type { Session } from '../session/session.js';
import { withoutDots } from '../steps/menu.js';
import { selectorsAmong } from '../ui/selector-text.js';
import { newNodes, tryStep, type View, viewsAtRest } from './explore.js';
import { cycles, type Entry, entryNames, type Routes, routeThrough, usualMenus } from './routes.js';

const mostButtons = 4;

const menuButton = /^((Main|Primary|(Open )?Application) )?Menu$/i;

/** A browser calls its menu button after itself, as its title ends. The main menu is usually the last. */
export function menuButtonsIn({ window, nodes }: View): TreeNode[] {
  const appName = window.title
    .split(/ [-–—] /)
    .slice(1)
    .at(-1);
  const opensMenu = ({ facts: { name = '', genericName } }: TreeNode): boolean =>
    menuButton.test(name) || genericName === 'menu button' || (name !== '' && name === appName);
  const named = nodes.filter((node) => roleOf(node) === 'button' && opensMenu(node));
  // Some toolkits have one inside another.
  const around = new Set(named.flatMap(ancestorsOf));
  return named
    .filter((node) => !around.has(node))
    .toReversed()
    .slice(0, mostButtons);
}

/** Clicks, and gives the entries that come up. */
async function entriesUnder(session: Session, click: object, before: readonly View[]): Promise<[Entry[], View[]]> {
  const after = await tryStep(session, { click });
  const all = new Map(after.flatMap(({ nodes }) => nodes).map((node) => [node.ref, node]));
  const selectorOf = selectorsAmong([...all.values()]);
  const fresh = new Map(newNodes(before, after).map(({ node }) => [node.ref, node]));
  const entries = [...fresh.values()]
    .filter((node) => ['menuitem', 'menu', 'button'].includes(roleOf(node) ?? ''))
    .map((node) => ({ name: withoutDots(node.facts.name ?? ''), selector: selectorOf(node) }));
  return [entries, after];
}

export async function routesUnderButtons(session: Session, main: View): Promise<Routes> {
  const routes: Routes = {};
  const selectorOf = selectorsAmong(main.nodes);
  for (const node of menuButtonsIn(main)) {
    const before = await viewsAtRest(session);
    const path: Entry[] = [{ name: node.facts.name ?? '', selector: selectorOf(node) }];
    let [views, open] = [before, 0];
    for (let from = path[0]; from; ) {
      const [entries, after] = await entriesUnder(session, from.selector, views);
      [views, open] = [after, open + Number(newNodes(views, after).length > 0)];
      for (const cycle of cycles) {
        const entry = entries.find(({ name }) => entryNames[cycle].test(name));
        if (entry) routes[cycle] ??= routeThrough([...path, entry]);
      }
      from = routes.about || path.length > 1 ? undefined : entries.find(({ name }) => usualMenus.about.test(name));
      if (from) path.push(from);
    }
    if (routes.about) break;
    for (; open > 0; open -= 1) await tryStep(session, { press: 'Escape' });
  }
  return routes;
}
