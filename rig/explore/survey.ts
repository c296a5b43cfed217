// Finds an app's main window and the menu entries that init knows by name. It opens no other menu.

import { inTime } from '../base/deadline.js';
import { messageOf } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { ElementRef } from '../model/elements.js';
import { roleOf } from '../model/elements.js';
import { areaOf } from '../model/geometry.js';
import { parseChord } from '../model/keys.js';
import type { Driver } from '../ports/driver.js';
import { accessibilityOf } from '../ports/driver.js';
import type { AppSession } from '../session/app-session.js';
import { withoutDots } from '../steps/menu.js';
import { perform, type View, windowsAtRest } from './explore.js';
import { windowSelector } from './inspect.js';

const menuLimit = 30_000;
const deepestMenu = 8;

const recognised = {
  about: /^About( (?!Qt$|KDE$|This Mac$).+)?$/i,
  search: /^(Find|Search|Quick (Find|Search)|Find(\/| and )Replace)$/i,
};
const usualMenus = { about: /^Help$/, search: /^(Edit|Search)$/ };
/** The last is what GTK 4 calls one without a name. */
const menuButton = /^(((Main|Primary|Application) )?Menu|GtkMenuButton)$/i;

export type Cycle = keyof typeof recognised;

export interface Survey {
  /** Absent for an app that has only a status item. */
  main?: object;
  hasStatusItem: boolean;
  menus: Partial<Record<Cycle, string[]>>;
  /** Why some menus are unknown. */
  trouble?: string;
}

/** The path of every entry that has none under it. Closed menus are read too. */
async function entriesOf(driver: Driver, ref: ElementRef, path: string[] = [], depth = 0): Promise<string[][]> {
  const children = depth < deepestMenu ? await accessibilityOf(driver).childrenOf(ref) : [];
  const found = await Promise.all(
    children.map(async (child) => {
      const { name = '', role } = (await accessibilityOf(driver).read(child, ['name', 'role'])) ?? {};
      const label = withoutDots(name);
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
const entryFor = (cycle: Cycle, entries: readonly string[][]): string[] | undefined =>
  entries.find(
    (path) =>
      recognised[cycle].test(path.at(-1) ?? '') &&
      (path.length === 2 || (path.length === 3 && recognised[cycle].test(path[1] ?? ''))),
  );

/** The entries of a menu that is filled only as it opens. */
async function peekInto(session: AppSession, menu: string, { nodes }: View): Promise<string[][]> {
  const known = new Set(nodes.map(({ ref }) => ref));
  const views = await perform(session, { kind: 'menu', written: { menu: [{ literal: menu }] } });
  const fresh = views.flatMap((view) => view.nodes).filter(({ ref }) => !known.has(ref));
  if (fresh.length > 0) await perform(session, { kind: 'press', written: { press: parseChord('Escape') } });
  return fresh
    .filter((node) => roleOf(node) === 'menuitem' || roleOf(node) === 'button')
    .map(({ facts }) => [menu, withoutDots(facts.name ?? '')]);
}

export async function surveyApp(session: AppSession): Promise<Survey> {
  const { driver } = session.launched.scene;
  const views = await windowsAtRest(session);
  const [main] = views.toSorted((a, b) => areaOf(b.window.bounds) - areaOf(a.window.bounds));
  const read = async (): Promise<string[][] | undefined> => {
    const bar = await accessibilityOf(driver).menusOf(main?.window);
    return bar === undefined ? undefined : entriesOf(driver, bar);
  };
  let trouble: string | undefined;
  const without =
    (what: string) =>
    (error: unknown): string[][] => {
      trouble ??= `${what} ${messageOf(error)}`;
      return [];
    };
  const inBar = await inTime(menuLimit, 'The app did not answer', read()).catch(
    without('The menus could not be read.'),
  );
  const entries = [...(inBar ?? [])];
  const isWorthOpening = (name: string, role = ''): boolean =>
    inBar
      ? role.startsWith('menu') &&
        (['search', 'about'] as const).some((cycle) => usualMenus[cycle].test(name) && !entryFor(cycle, inBar)) &&
        !inBar.some((path) => path[0] === name && path.length > 1)
      : role === 'button' && menuButton.test(name);
  const closed = main?.nodes.filter((node) => isWorthOpening(node.facts.name ?? '', roleOf(node))) ?? [];
  if (main?.nodes.length === 0) trouble ??= 'The window offers no accessibility tree.';
  if (!inBar && closed.length === 0) trouble ??= 'The app has no menu bar, and no button that is called a menu.';
  for (const name of new Set(closed.map(({ facts }) => facts.name ?? '')))
    entries.push(
      ...(await peekInto(session, name, main as View).catch(without(`The menu ${quote(name)} could not be opened.`))),
    );
  return {
    main: main && windowSelector(main, views, session.workspace.home),
    hasStatusItem: ((await driver.accessibility?.statusBar?.items()) ?? []).length > 0,
    menus: { search: entryFor('search', entries), about: entryFor('about', entries) },
    trouble,
  };
}
