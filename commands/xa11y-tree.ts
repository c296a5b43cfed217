// Prints the windows of one process as xa11y reads them. It is a program of its own, since native code may crash or hang.
import type { Element } from '@crowecawcaw/xa11y';
import type { PeerElement, PeerReading } from '../rig/selftest/second-opinion.js';

/** Not the menu bar of a Mac, whose Apple menu lists the user's recent files. */
const windowRoles = ['window', 'dialog', 'alert'];

async function addTree(element: Element, elements: PeerElement[], parent?: number): Promise<PeerElement[]> {
  const index = elements.length;
  elements.push({
    role: element.role,
    name: element.name ?? '',
    value: element.value ?? '',
    visible: element.visible,
    focused: element.focused,
    enabled: element.enabled,
    bounds: element.bounds ?? undefined,
    parent,
  });
  for (const child of await element.children()) await addTree(child, elements, index);
  return elements;
}

function isInstalled(): boolean {
  try {
    return Boolean(import.meta.resolve('@crowecawcaw/xa11y'));
  } catch {
    return false;
  }
}

async function read(pid: number): Promise<PeerReading> {
  if (!isInstalled()) return { isInstalled: false, windows: [] };
  const { App } = (await import('@crowecawcaw/xa11y')).default;
  const app = await App.byPid(pid, { timeout: 5000 });
  const windows: PeerReading['windows'] = [];
  for (const child of await app.children())
    if (windowRoles.includes(child.role)) windows.push({ elements: await addTree(child, []) });
  return { isInstalled: true, windows };
}

try {
  console.log(JSON.stringify(await read(Number(process.argv[2]))));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
