import { batchesOf } from '../base/batches.js';
import { now } from '../base/clock.js';
import { ifAnswered } from '../base/fault.js';
import { type Fact, roleOf, states, type TreeNode } from '../model/elements.js';
import { moved } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import type { Accessibility } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';
import { walk, walkWindow } from '../ui/tree.js';
import type { Element, Snapshot } from './recording.js';

const facts: Fact[] = ['role', 'name', 'description', 'id', 'value', 'selection', ...states];
const isTooltip = ([root]: readonly TreeNode[]): boolean => /tool ?tip|HelpTag/i.test(root?.facts.role?.native ?? '');

const inWindow = (nodes: TreeNode[], { id }: AppWindow): Element[] =>
  nodes.map((node) => Object.assign(node, { window: id }) as Element);

/** Only its titles are read until a menu is open, since the app would be asked for hundreds of entries. */
async function menuBarOf(accessibility: Accessibility, windows: readonly AppWindow[]): Promise<Element[]> {
  const [window] = windows;
  const bar = window && (await accessibility.globalMenu?.barOf(window));
  if (!window || bar === undefined) return [];
  const isOpen = windows.some(({ transient }) => transient);
  const descend = ({ parent }: TreeNode): boolean => isOpen || !parent;
  return inWindow(await walk(accessibility, bar, ['role', 'name'], { descend }), window);
}

async function statesOf({ windows: system }: Driver, windows: readonly AppWindow[]): Promise<Snapshot['states']> {
  const found: Snapshot['states'] = {};
  for (const window of [...windows.filter(({ transient }) => !transient), ...(await system.minimized())]) {
    const state = await system.stateOf(window);
    if (state !== 'normal') found[window.id] = state;
  }
  return found;
}

/**
 * Reads the windows and their trees, without places.
 * Undefined if the windows changed meanwhile, or one that had a tree in the `last` snapshot gave no answer.
 */
export async function takeSnapshot(
  driver: Driver,
  last: Snapshot | undefined,
  signal: AbortSignal,
): Promise<Snapshot | undefined> {
  const { accessibility } = driver;
  const startedAt = now();
  const [listed, focusedWindow] = await Promise.all([driver.windows.list(), driver.windows.focused()]);
  const [windows, trees]: [AppWindow[], Element[][]] = [[], []];
  for (const window of listed) {
    const nodes = await ifAnswered(walkWindow(accessibility, window, facts, { marksChanging: true, signal }));
    if (!nodes && last?.elements.some((element) => element.window === window.id)) return undefined;
    if (isTooltip(nodes ?? [])) continue;
    windows.push(window);
    trees.push(inWindow(nodes ?? [], window));
  }
  const menuBar = (await ifAnswered(menuBarOf(accessibility, windows))) ?? [];
  if ((await driver.windows.list()).map(({ id }) => id).join() !== listed.map(({ id }) => id).join()) return undefined;
  const beside = {
    focusedWindow,
    menuBar,
    states: await ifAnswered(statesOf(driver, windows)),
    clipboard: await driver.clipboard.read(signal),
  };
  return { startedAt, confirmedAt: startedAt, endedAt: now(), windows, elements: trees.flat(), ...beside };
}

/** Adds where its elements are. Popups go first, since the next click closes them. Boxes that only lay out are left out. */
export async function placeElements(driver: Driver, { windows, elements, menuBar }: Snapshot): Promise<void> {
  const parents = new Set(elements.map(({ parent }) => parent));
  const targets = [...elements, ...menuBar].filter(
    (one) => one.facts.name || roleOf(one) !== 'group' || !parents.has(one),
  );
  const urgency = (one: Element): number =>
    roleOf(one) === 'menuitem' ? windows.length : windows.findIndex(({ id }) => id === one.window);
  for (const batch of batchesOf(targets.sort((a, b) => urgency(b) - urgency(a))))
    await Promise.all(
      batch.map(async (element) => {
        const window = windows.find(({ id }) => id === element.window) as AppWindow;
        // Its window may have closed by now, and the snapshot is still of use.
        const bounds = await driver.accessibility.boundsOf(element.ref, window).catch(() => undefined);
        element.bounds = bounds && moved(bounds, window.bounds);
      }),
    );
}

/** Equal for two snapshots that show the same. */
export const contentOf = (
  { windows, focusedWindow, elements, menuBar, clipboard }: Snapshot,
  withPlaces: boolean,
): string =>
  JSON.stringify([
    windows,
    focusedWindow,
    clipboard,
    [...elements, ...menuBar].map(({ ref, facts, bounds }) => [ref, facts, withPlaces && bounds]),
  ]);
