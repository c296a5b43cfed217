import type { ElementRef } from '../../../rig/model/elements.js';
import type { Rect } from '../../../rig/model/geometry.js';
import { bottomOf, isEmpty } from '../../../rig/model/geometry.js';
import type { Calls } from './calls.js';

/** A list view makes widgets for at least this many rows, however tall it is. */
const widgetsMade = 200;
const widestMargin = 24;

/** How many rows a list has, where one of them says so. */
export async function lengthToldBy(calls: Calls, row: ElementRef | undefined): Promise<number | undefined> {
  const attributes = row ? await calls.call<Record<string, string>>(row, 'Accessible', 'GetAttributes') : undefined;
  return attributes?.setsize ? Number(attributes.setsize) : undefined;
}

/**
 * Whether a list of GTK 4 may have rows for which it has no widgets. Newer versions say how many there are.
 * In older ones a list view looks like a list box, so a list is in doubt if its rows fill just the view.
 */
export async function isRecycling(
  calls: Calls,
  list: ElementRef,
  rows: readonly ElementRef[],
  view: Rect | undefined,
): Promise<boolean> {
  const [firstRow = list, lastRow = list] = [rows[0], rows.at(-1)];
  const [length, box, first, last] = await Promise.all([
    lengthToldBy(calls, lastRow),
    calls.extents(list, 'window'),
    calls.extents(firstRow, 'window'),
    calls.extents(lastRow, 'window'),
  ]);
  if (length !== undefined) return length > rows.length;
  if (!view || !box || !first || !last || isEmpty(first) || isEmpty(last) || first.y < box.y) return true;
  const room = bottomOf(box) - bottomOf(last);
  if (room >= last.height) return rows.length >= widgetsMade;
  const isAsLongAsView = box.height <= view.height && Math.abs(bottomOf(view) - bottomOf(box)) <= widestMargin;
  return isAsLongAsView || room < -last.height / 2;
}
