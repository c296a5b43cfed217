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

/** Among "About Memory" and "About Inkscape", the app's own says no more, or what its window's title does. */
export function bestFor<T>(
  cycle: Cycle,
  entries: readonly T[],
  nameOf: (entry: T) => string,
  title = '',
): T | undefined {
  const fitting = entries.filter((entry) => entryNames[cycle].test(nameOf(entry)));
  const isOwn = (entry: T): boolean =>
    title.toLowerCase().includes(
      nameOf(entry)
        .replace(/^About ?/i, '')
        .toLowerCase(),
    );
  return fitting.find(isOwn) ?? fitting[0];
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
