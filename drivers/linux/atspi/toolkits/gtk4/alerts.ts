import type { ElementRef } from '../../../../../rig/model/elements.js';
import { isEmpty } from '../../../../../rig/model/geometry.js';
import type { Calls } from '../../calls.js';
import { isRole, type RoleName } from '../../roles.js';

/** What a message dialog of GTK 4 leaves free on each side of its text. */
const messageMargin = 30;

/** Undefined while a dialog has no size to tell by. A plain alert is a toast or a banner. */
export async function isMessageBox(calls: Calls, ref: ElementRef, native: string): Promise<boolean | undefined> {
  if (native !== 'dialog') return native === 'alert dialog';
  const verdicts = await Promise.all(((await calls.children(ref)) ?? []).map((child) => holdsMessage(calls, child)));
  if (verdicts.includes(true)) return true;
  return verdicts.length === 0 || verdicts.includes(undefined) ? undefined : false;
}

/**
 * GTK 4 gives its message and alert dialogs the role of any other, and so does libadwaita 1.2. They are known by how
 * they are built: a box with wide margins, which starts with a text.
 */
async function holdsMessage(calls: Calls, body: ElementRef): Promise<boolean | undefined> {
  const childrenOf = async (ref?: ElementRef): Promise<ElementRef[]> => (ref && (await calls.children(ref))) || [];
  const is = async (role: RoleName, ref?: ElementRef): Promise<boolean> => !!ref && isRole(await calls.role(ref), role);
  const [contents] = await childrenOf(body);
  const [box, next] = await childrenOf(contents);
  const [first] = await childrenOf(box);
  // Libadwaita draws a line under the box, and GTK has one more box around the text.
  const text = (await is('separator', next)) ? first : (await childrenOf(first))[0];
  if (!box || !(await is('label', text))) return false;
  const [whole, inner] = await Promise.all([body, box].map((ref) => calls.extents(ref, 'window')));
  if (!whole || !inner || isEmpty(inner)) return undefined;
  return inner.x - whole.x === messageMargin && whole.width - inner.width === 2 * messageMargin;
}
