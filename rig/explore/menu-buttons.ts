// Without a menu bar, the menus hang from buttons, and several of those may have one name.

import { ancestorsOf, roleOf, type TreeNode } from '../model/elements.js';
import { isWithin } from '../model/geometry.js';
import type { Session } from '../session/session.js';
import { plainLabel } from '../steps/menu.js';
import { selectorsAmong } from '../ui/selector-text.js';
import { newNodes, tryStep, type View, viewsAtRest } from './explore.js';
import { bestFor, cycles, type Entry, namesOf, type Routes, routeThrough, usualMenus } from './routes.js';

const mostButtons = 4;
const cornerSize = 64;

const menuButton = /\bmenu\b|^more\b|\boptions$/i;

/** A button that has only an icon may say what it is in its description. */
const labelOf = ({ facts: { name, description, genericName } }: TreeNode): string =>
  plainLabel((genericName && description) || name || description || '');

/** A browser calls its menu button after itself, as its title ends. The main menu is usually the last. */
export function menuButtonsIn({ window, nodes }: View): TreeNode[] {
  const appName = window.title
    .split(/ [-–—] /)
    .slice(1)
    .at(-1);
  const opensMenu = (node: TreeNode): boolean =>
    menuButton.test(labelOf(node)) || node.facts.genericName === 'menu button' || labelOf(node) === appName;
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
    .map((node) => ({ name: labelOf(node), selector: selectorOf(node) }));
  return [entries, after];
}

/** The button for more actions may have no name. It is a toggle in the window's top right corner. */
async function togglesInCorner({ launched }: Session, { window, nodes }: View): Promise<TreeNode[]> {
  const unnamed = nodes.filter((node) => node.facts.checked === false && !labelOf(node));
  const boxes = await Promise.all(unnamed.map(({ ref }) => launched.scene.accessibility.boundsOf(ref, window)));
  const corner = { x: window.bounds.width - cornerSize, y: 0, width: cornerSize, height: cornerSize };
  return unnamed.filter((_, index) => boxes[index] && isWithin(boxes[index], corner));
}

export async function routesUnderButtons(session: Session, main: View): Promise<Routes> {
  const routes: Routes = {};
  const selectorOf = selectorsAmong(main.nodes);
  const buttons = main.nodes.filter((node) => roleOf(node) === 'button');
  const shown = bestFor('about', buttons, labelOf, namesOf(session, main));
  if (shown) return { about: routeThrough([{ name: labelOf(shown), selector: selectorOf(shown) }]) };
  const named = menuButtonsIn(main);
  for (const node of named.length > 0 ? named : await togglesInCorner(session, main)) {
    const before = await viewsAtRest(session);
    const path: Entry[] = [{ name: labelOf(node) || 'Menu', selector: selectorOf(node) }];
    let [views, open] = [before, 0];
    for (let from = path[0]; from; ) {
      const [entries, after] = await entriesUnder(session, from.selector, views);
      [views, open] = [after, open + Number(newNodes(views, after).length > 0)];
      for (const cycle of cycles) {
        const entry = bestFor(cycle, entries, ({ name }) => name, namesOf(session, main));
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
