import { basename } from 'node:path';
import type { Session } from '../session/session.js';
import type { View } from './explore.js';

export type Cycle = 'search' | 'about';

export const cycles: readonly Cycle[] = ['search', 'about'];

/** The inputs that may open a cycle, as a plan writes them. All but the last have their effects. */
export interface Route {
  label: string;
  steps: object[];
}

export type Routes = Partial<Record<Cycle, Route>>;

/** What the entry of a menu is called. */
export const entryNames: Record<Cycle, RegExp> = {
  about: /^About( (?!Qt$|KDE$|This Mac$).+)?$/i,
  search: /^(Find|Search|Quick (Find|Search)|Find(\/| and )Replace)$/i,
};

/** The texts that the app's name may be in. */
export const namesOf = ({ launched }: Session, main: View | undefined): string =>
  `${main?.window.title} ${basename(launched.owner.executable)}`.toLowerCase();

/** Among "About Memory" and "About Inkscape", the app's own says no more, or its name. */
export function bestFor<T>(
  cycle: Cycle,
  entries: readonly T[],
  labelOf: (entry: T) => string,
  names = '',
): T | undefined {
  const fitting = entries.filter((entry) => entryNames[cycle].test(labelOf(entry)));
  const isOwn = (entry: T): boolean =>
    names.includes(
      labelOf(entry)
        .toLowerCase()
        .replace(/^about ?/, ''),
    );
  return cycle === 'about' ? (fitting.find(isOwn) ?? fitting.at(-1)) : fitting[0];
}

/** The menus that usually hold it. */
export const usualMenus: Record<Cycle, RegExp> = { about: /^Help$/, search: /^(Edit|Search)$/ };

export const searchShortcut: Route = { label: 'Mod+F', steps: [{ press: 'Mod+F' }] };

/** What is clicked on the way: a menu's button or one of its entries. */
export interface Entry {
  name: string;
  selector: object;
}

/** Each click but the last shows what the next one clicks. */
export const routeThrough = (path: readonly Entry[]): Route => ({
  label: path.map(({ name }) => name).join(' > '),
  steps: path.map(({ selector }, index) => ({ click: selector, shows: path[index + 1]?.selector })),
});
