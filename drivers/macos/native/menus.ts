import type { Attributes } from './attributes.js';
import type { Pointer } from './bindings.js';
import { constants } from './constants.js';
import type { Maybe } from './foundation.js';

/**
 * AppKit validates an item only as its menu opens, and a closed menu tells whatever was found last. So this opens the
 * menus on the way to the item, reads it and closes them.
 */
export function isEnabledWhenOpen(ax: Attributes, item: Maybe): boolean {
  const { cf } = ax;
  const path: { opener: Pointer; menu: Pointer }[] = [];
  for (let menu = ax.one(item, 'Parent'); menu && ax.text(menu, 'Role') === 'AXMenu'; ) {
    const opener = ax.one(menu, 'Parent');
    if (!cf.is('AXUIElement', opener)) break;
    path.unshift({ opener, menu });
    menu = ax.one(opener, 'Parent');
  }
  // A press that opens a menu may report a time-out, so no result is heeded.
  for (const { opener } of path) ax.perform(opener, constants.kAXPressAction);
  try {
    return cf.number(ax.one(item, 'Enabled')) === 1;
  } finally {
    for (const { menu } of path.toReversed()) ax.perform(menu, constants.kAXCancelAction);
  }
}
