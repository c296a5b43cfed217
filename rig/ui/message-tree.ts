import { mapInBatches } from '../base/batches.js';
import { ifAnswered } from '../base/fault.js';
import { mayHaveText, mayHoldAlert } from '../checks/alerts.js';
import { ancestorsOf, roleOf, type TreeNode } from '../model/elements.js';
import type { AppWindow } from '../model/windows.js';
import { Unreadable } from '../ports/accessibility.js';
import type { Driver } from '../ports/driver.js';
import { walkWindow } from './tree.js';

/** The part of a window's tree in which an alert can be. It leaves out tables, menus and the text of fields. */
export async function messageTreeOf(driver: Driver, window: AppWindow, signal?: AbortSignal): Promise<TreeNode[]> {
  const { accessibility } = driver;
  const options = { descend: mayHoldAlert, marksChanging: true, signal };
  const nodes = await withoutOtherWindows(
    driver,
    window,
    await walkWindow(accessibility, window, ['role', 'name'], options),
  );
  const [area, other] = nodes.filter((node) => roleOf(node) === 'textarea');
  if (area && !other && window.isDialog)
    Object.assign(area.facts, await accessibility.read(area.ref, ['editable', 'value']));
  // A page's text may be only the value of the box around it, and a label may have a name for screen readers.
  const readValue = async (node: TreeNode): Promise<void> => {
    try {
      node.facts.value = (await accessibility.read(node.ref, ['value']))?.value;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      node.unreadable ??= { parts: ['value'], reason: error.message };
    }
  };
  await mapInBatches(nodes.filter(mayHaveText), readValue, signal);
  return nodes;
}

/** A sheet is a window of its own, and also in the tree of the one that it hangs from. */
async function withoutOtherWindows(driver: Driver, { id }: AppWindow, nodes: TreeNode[]): Promise<TreeNode[]> {
  if (!nodes.some((node) => node.parent && (roleOf(node) === 'window' || node.facts.role?.isAlert))) return nodes;
  const roots = new Set<string | undefined>();
  for (const other of await driver.windows.list())
    if (other.id !== id) roots.add(await ifAnswered(driver.accessibility.rootOf(other)));
  return nodes.filter((node) => ![node, ...ancestorsOf(node)].some(({ ref }) => roots.has(ref)));
}
