// Finds the entries that init knows by name in a menu bar. It opens no other menu than those that usually hold them.

import { inTime } from '../base/deadline.js';
import { type ElementRef, roleOf } from '../model/elements.js';
import type { Driver } from '../ports/driver.js';
import type { Session } from '../session/session.js';
import { plainLabel } from '../steps/menu.js';
import { textToMatch } from '../ui/selector-text.js';
import { menuBarOf } from '../ui/tree.js';
import { newNodes, tryStep, type View } from './explore.js';
import { bestFor, type Cycle, cycles, entryNames, namesOf, type Routes, usualMenus } from './routes.js';

const menuLimit = 30_000;
const deepestMenu = 8;

/** The path of every entry that has none under it. Closed menus are read too. */
async function entriesOf(driver: Driver, ref: ElementRef, path: string[] = [], depth = 0): Promise<string[][]> {
  const children = depth < deepestMenu ? await driver.accessibility.childrenOf(ref) : [];
  const found = await Promise.all(
    children.map(async (child) => {
      const { name = '', role } = (await driver.accessibility.read(child, ['name', 'role'])) ?? {};
      const label = plainLabel(name);
      const isWrapper =
        !label || (role?.portable !== 'menuitem' && (role?.portable !== 'menu' || label === path.at(-1)));
      const own = isWrapper ? path : [...path, label];
      const under = await entriesOf(driver, child, own, depth + 1);
      return under.length > 0 || isWrapper || role?.portable === 'menu' ? under : [own];
    }),
  );
  return found.flat();
}

/** What is deeper, as under Open Recent, may be a document of that name. */
function entryFor(cycle: Cycle, entries: readonly string[][], names?: string): string[] | undefined {
  const isShallow = (path: string[]): boolean =>
    path.length === 2 || (path.length === 3 && entryNames[cycle].test(path[1] ?? ''));
  return bestFor(cycle, entries.filter(isShallow), (path) => path.at(-1) ?? '', names);
}

/** The entries of a menu that is filled only as it opens. */
async function peekInto(session: Session, menu: string, main: View): Promise<string[][]> {
  const fresh = newNodes([main], await tryStep(session, { menu: [textToMatch(menu)] }));
  if (fresh.length > 0) await tryStep(session, { press: 'Escape' });
  return fresh
    .filter(({ node }) => roleOf(node) === 'menuitem' || roleOf(node) === 'button')
    .map(({ node }) => [menu, plainLabel(node.facts.name ?? '')]);
}

/** Undefined if there is no menu bar. */
export async function routesInMenuBar(session: Session, main: View | undefined): Promise<Routes | undefined> {
  const { driver } = session.launched.scene;
  const read = async (): Promise<string[][] | undefined> => {
    const bar = await menuBarOf(driver.accessibility, main?.window);
    return bar === undefined ? undefined : entriesOf(driver, bar);
  };
  const entries = await inTime(menuLimit, 'The app did not answer', read());
  if (!entries) return undefined;
  const isWorthOpening = (name: string): boolean =>
    cycles.some((cycle) => usualMenus[cycle].test(name) && !entryFor(cycle, entries)) &&
    !entries.some((path) => path[0] === name && path.length > 1);
  const menus = main?.nodes
    .filter((node) => roleOf(node)?.startsWith('menu'))
    .map(({ facts }) => plainLabel(facts.name ?? ''));
  for (const name of new Set(menus?.filter(isWorthOpening)))
    entries.push(...(await peekInto(session, name, main as View)));
  // A palette may have the keyboard.
  const front = await session.launched.scene.frontWindow();
  const place = main && !driver.accessibility.globalMenu && front?.id !== main.window.id ? { in: 'main' } : {};
  return Object.fromEntries(
    cycles.flatMap((cycle) => {
      const path = entryFor(cycle, entries, namesOf(session, main));
      return path ? [[cycle, { label: path.join(' > '), steps: [{ menu: path.map(textToMatch), ...place }] }]] : [];
    }),
  );
}
