import * as z from 'zod';
import { now, sleep } from '../base/clock.js';
import { failed } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import { ancestorsOf, type ElementRef, roleOf, type TreeNode } from '../model/elements.js';
import { describeText, matchesWhole, type TextTest } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { PostedAt } from '../ports/input.js';
import * as values from '../schema/values.js';
import type { OneOrMany, Reads } from '../schema/written.js';
import { menuBarOf, walk } from '../ui/tree.js';
import { noteAmbiguity, type Wording } from '../ui/until.js';
import type { StepContext } from './context.js';
import { inputStep, type Prepared } from './define.js';
import { focusWindow } from './focus.js';
import { clickWhenClear, seeingPointer, whenClear } from './pointer.js';

/** Without the dots at its end, or the mark of a mnemonic that a toolkit has left in it. */
export const plainLabel = (label: string): string => label.replace(/(…|\.\.\.)\s*$|&(?=\p{L})/gu, '').trim();

/** How often a menu is opened to see whether its item has become enabled. */
const reopenInterval = 500;
/** A toolkit opens the submenu under the pointer within this. */
const submenuDelay = 600;

const names = (nodes: TreeNode[]): string =>
  listed(
    nodes.map(({ facts }) => quote(facts.name ?? '')),
    20,
  );

/** Where a path starts. In an app with no menu bar that is a button, and its entries may be anywhere in the window. */
interface Top {
  ref: ElementRef;
  isBar: boolean;
  window?: AppWindow;
}

/** The entries one level down. Some toolkits put a menu of the same name between an entry and its items. */
async function entriesUnder(accessibility: Accessibility, { ref, isBar }: Top): Promise<TreeNode[]> {
  const roles = ['menuitem', 'menu', ...(isBar ? [] : ['button'])];
  const isEntry = (node: TreeNode): boolean => {
    const { parent, facts } = node;
    if (!parent || !facts.name || !roles.includes(roleOf(node) ?? '')) return false;
    if (!isBar) return !ancestorsOf(node).some((outer) => outer.facts.name === facts.name);
    return roleOf(node) !== 'menu' || roleOf(parent) !== 'menuitem';
  };
  return (
    await walk(accessibility, ref, ['role', 'name', 'enabled'], {
      descend: (node) => !isBar || !isEntry(node),
    })
  ).filter(isEntry);
}

/** The entries of the menu that one has opened. A toolkit may list that as a child of the window, after the entry's own. */
async function entriesOpenedBy(accessibility: Accessibility, entry: ElementRef, top: Top): Promise<TreeNode[]> {
  const own = await entriesUnder(accessibility, { ...top, ref: entry });
  const mayBeApart = own.length === 0 && entry !== top.ref && !accessibility.globalMenu;
  const root = mayBeApart && top.window && (await accessibility.rootOf(top.window));
  if (!root) return own;
  const children = await walk(accessibility, root, ['role'], { descend: ({ parent }) => !parent });
  const last = children.findLast((node) => roleOf(node) === 'menu');
  const entries = last ? await entriesUnder(accessibility, { ...top, ref: last.ref }) : [];
  return entries.some(({ ref }) => ref === entry) ? [] : entries;
}

/** Opens each menu of the path in turn. The input that is timed is the choice of the last item. */
async function prepareMenu(path: readonly TextTest[], context: StepContext): Promise<Prepared> {
  const { scene, deadline, send } = context;
  const { accessibility } = scene;
  const { globalMenu } = accessibility;
  await focusWindow(context, context.scope.window);
  const isCalled =
    (test: TextTest = { literal: '' }) =>
    ({ facts }: TreeNode): boolean =>
      matchesWhole(
        'literal' in test ? { literal: plainLabel(test.literal) } : test,
        plainLabel(facts.name ?? ''),
        scene.variables,
      );
  const start: Wording = { goal: 'the menus', unmet: 'The app showed no menu bar' };
  const top = await scene.until(deadline, start, async (): Promise<Top | undefined> => {
    // A prompt that was in front may have been dismissed meanwhile.
    const window = context.scope.window ?? (await scene.frontWindow());
    if (window) start.unmet = `The window ${quote(window.title)} showed no menu bar`;
    const bar = await menuBarOf(accessibility, window);
    if (bar) return { ref: bar, isBar: true, window };
    const ref = window && (await accessibility.rootOf(window));
    const buttons = ref ? await entriesUnder(accessibility, { ref, isBar: false }) : [];
    if (ref && buttons.some(isCalled(path[0]))) return { ref, isBar: false, window };
    start.seen = `Without one, a path starts at a menu button. The buttons are ${names(buttons) || 'unnamed'}.`;
    if (!context.scope.window && scene.lastListed.length > 1) start.seen += ' "in" names another window.';
    return undefined;
  });

  const { window } = top;
  let openedAt = -Infinity;
  const isEnabled = async ({ ref, facts }: TreeNode): Promise<boolean> => {
    if (facts.enabled || !globalMenu || now() - openedAt < reopenInterval) return facts.enabled === true;
    try {
      return await context.offClock('search', () => send(() => globalMenu.isEnabledWhenOpen(ref)));
    } finally {
      openedAt = now();
    }
  };

  const find = (parent: ElementRef, test: TextTest): Promise<ElementRef> => {
    const label = describeText(test, scene.variables);
    const unmet = `The menu entry ${label} did not become available`;
    const awaited: Wording = { goal: `the menu entry ${label}`, unmet };
    return scene.until(deadline, awaited, async () => {
      const entries = await (top.isBar
        ? entriesOpenedBy(accessibility, parent, top)
        : entriesUnder(accessibility, top));
      const exact = entries.filter(({ facts }) => 'literal' in test && facts.name === test.literal);
      const found = exact.length === 1 ? exact : entries.filter(isCalled(test));
      const [entry] = found;
      noteAmbiguity(awaited, found.length > 1);
      awaited.unmet =
        found.length > 1
          ? `${label} matches ${found.length} menu entries or buttons, and did not narrow to one`
          : unmet;
      if (found.length > 1)
        awaited.seen =
          'A "menu" path cannot tell them apart. Use "click" with "nth" or "within" to open the menu, and another for its entry. "apprig inspect" gives the selectors.';
      else awaited.seen = entry ? 'It is disabled.' : `That menu shows ${names(entries) || 'no entry'}.`;
      return found.length === 1 && entry && (await isEnabled(entry)) && entry.ref;
    });
  };

  const choose = async (entry: ElementRef, isLast: boolean): Promise<PostedAt> => {
    if (globalMenu) return isLast ? accessibility.invoke(entry) : now();
    if (!window) throw failed('The app has no window to hold a menu bar.');
    // An action that opens a modal dialog would leave the toolkit's accessibility stuck until that closes.
    return clickWhenClear(context, () => accessibility.pointAt(entry, window));
  };
  /** A click on a submenu's entry may close it, or keep it from opening. */
  const opensOnHover = async (entry: ElementRef): Promise<boolean> => {
    if (globalMenu || !top.isBar || !window) return false;
    const hover = async (): Promise<PostedAt> => scene.driver.input.hover(await accessibility.pointAt(entry, window));
    const read = () => entriesOpenedBy(accessibility, entry, top);
    const isOpen = async (): Promise<boolean> =>
      (await scene.read(deadline, 'The submenu', 'its entries', read)).length > 0;
    await send(() => whenClear(context, hover));
    await scene.awaitAnswer(window.owner, deadline, seeingPointer);
    for (const end = now() + submenuDelay; !(await isOpen()); ) {
      if (now() > end) return false;
      await context.offClock('rest', () => sleep(submenuDelay / 20, deadline.signal));
    }
    return true;
  };
  let current = top.ref;
  for (const [index, test] of path.entries()) {
    const entry = await find(current, test);
    if (index < path.length - 1 && !(index > 0 && (await opensOnHover(entry)))) await send(() => choose(entry, false));
    current = entry;
  }
  return async () => ({ postedAt: await send(() => choose(current, true)) });
}

/** Reads `Help > About`, as manuals and the rig's own messages write it. A list's items are never split. */
const splitMenuPath = (value: unknown): unknown =>
  typeof value === 'string' && !value.startsWith('/') ? value.split(/ (?:>|->|→) /).map((part) => part.trim()) : value;

const menuPath: Reads<OneOrMany<string | RegExp>, TextTest[]> = z.preprocess(
  splitMenuPath,
  values.oneOrMany(values.textTest),
);

export const menu = inputStep({
  kind: 'menu',
  keys: { menu: menuPath },
  help: { menu: 'A path such as [Help, About]' },
  starts: 'menu item chosen',
  describe: (action, { session }) =>
    `The menu ${action.menu.map((test) => describeText(test, session.variables)).join(' > ')}`,
  prepare: (action, context) => prepareMenu(action.menu, context),
});
