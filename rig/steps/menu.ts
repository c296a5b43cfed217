import type { Awaited } from '../base/deadline.js';
import { now } from '../base/deadline.js';
import { failed } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import type { ElementRef, TreeNode } from '../model/elements.js';
import { ancestorsOf, roleOf } from '../model/elements.js';
import { describeText, matchesWhole, type TextTest } from '../model/text.js';
import type { Driver } from '../ports/driver.js';
import { accessibilityOf } from '../ports/driver.js';
import { walk } from '../ui/tree.js';
import type { Prepared, StepContext } from './context.js';
import { focusWindow } from './focus.js';

export const withoutDots = (label: string): string => label.replace(/\s*(…|\.\.\.)$/, '').trim();

const names = (nodes: TreeNode[]): string =>
  listed(
    nodes.map(({ facts }) => quote(facts.name ?? '')),
    20,
  );

/** Where a path starts. In an app with no menu bar that is a button, and its entries may be anywhere in the window. */
interface Top {
  ref: ElementRef;
  isBar: boolean;
}

/** The entries one level down. Some toolkits put a menu of the same name between an entry and its items. */
async function entriesUnder(driver: Driver, { ref, isBar }: Top): Promise<TreeNode[]> {
  const roles = ['menuitem', 'menu', ...(isBar ? [] : ['button'])];
  const isEntry = (node: TreeNode): boolean => {
    const { parent, facts } = node;
    if (!parent || !facts.name || !roles.includes(roleOf(node) ?? '')) return false;
    if (!isBar) return !ancestorsOf(node).some((outer) => outer.facts.name === facts.name);
    return roleOf(node) !== 'menu' || roleOf(parent) !== 'menuitem';
  };
  return (
    await walk(accessibilityOf(driver), ref, ['role', 'name', 'enabled'], {
      descend: (node) => !isBar || !isEntry(node),
    })
  ).filter(isEntry);
}

/** Opens each menu of the path in turn. The input that is timed is the choice of the last item. */
export async function prepareMenu(path: readonly TextTest[], context: StepContext): Promise<Prepared> {
  const { scene, deadline, send } = context;
  const { driver } = scene;
  await focusWindow(context, context.scope.window);
  const window = context.scope.window ?? (await scene.frontWindow());
  const isCalled =
    (test: TextTest = { literal: '' }) =>
    ({ facts }: TreeNode): boolean =>
      matchesWhole(
        'literal' in test ? { literal: withoutDots(test.literal) } : test,
        withoutDots(facts.name ?? ''),
        scene.variables,
      );
  const start: Awaited = { unmet: `${window ? `The window ${quote(window.title)}` : 'The app'} showed no menu bar` };
  const top = await scene.until(deadline, start, async (): Promise<Top | undefined> => {
    const bar = await accessibilityOf(driver).menusOf(window);
    if (bar) return { ref: bar, isBar: true };
    const ref = window && (await accessibilityOf(driver).rootOf(window));
    const buttons = ref ? await entriesUnder(driver, { ref, isBar: false }) : [];
    if (ref && buttons.some(isCalled(path[0]))) return { ref, isBar: false };
    start.seen = `Without one, a path starts at a menu button. The buttons are ${names(buttons) || 'unnamed'}.`;
    return undefined;
  });

  const find = (parent: ElementRef, test: TextTest): Promise<ElementRef> => {
    const awaited: Awaited = {
      unmet: `The menu entry ${describeText(test, scene.variables)} did not become available`,
    };
    return scene.until(deadline, awaited, async () => {
      const entries = await entriesUnder(driver, top.isBar ? { ...top, ref: parent } : top);
      const found = entries.filter(isCalled(test));
      const [entry] = found;
      awaited.status = found.length > 1 ? 'blocked' : 'failed';
      if (found.length > 1) awaited.seen = `It matches ${names(found)}.`;
      else awaited.seen = entry ? 'It is disabled.' : `That menu shows ${names(entries) || 'no entry'}.`;
      return found.length === 1 && entry?.facts.enabled && entry.ref;
    });
  };

  const choose = async (entry: ElementRef, isLast: boolean): Promise<number> => {
    const accessibility = accessibilityOf(driver);
    if (accessibility.invokesMenuItems) return isLast ? accessibility.invoke(entry) : now();
    if (!window) throw failed('The app has no window to hold a menu bar.');
    return driver.input.click(await accessibility.pointAt(entry, window));
  };
  let current = top.ref;
  for (const [index, test] of path.entries()) {
    const entry = await find(current, test);
    if (index < path.length - 1) await send(() => choose(entry, false));
    current = entry;
  }
  return async () => ({ postedAt: await send(() => choose(current, true)) });
}
