import type { Attributes } from './attributes.js';
import { constants } from './constants.js';
import { onScreen } from './screen.js';

/** The name of the other app that has the keyboard, or else the foremost window. No window's title is read. */
export function otherAppInFront(ax: Attributes, ownPids: readonly number[]): string | undefined {
  const { cf } = ax;
  const others = (onScreen(cf) ?? [])
    .map((entry) => ({
      pid: cf.number(cf.entry(entry, constants.kCGWindowOwnerPID)) ?? 0,
      name: cf.text(cf.entry(entry, constants.kCGWindowOwnerName)),
      layer: cf.number(cf.entry(entry, constants.kCGWindowLayer)) ?? 0,
      alpha: cf.number(cf.entry(entry, constants.kCGWindowAlpha)) ?? 1,
    }))
    .filter(({ pid, alpha }) => alpha > 0 && !ownPids.includes(pid));
  // The system often does not say, as for an app without windows or for Chromium.
  const [app] = ax.elementsIn(ax.copyValues(ax.systemWide(), ['FocusedApplication']).object);
  const focused = ax.pidOf(app);
  // The Dock and the menu bar are always in front.
  return (others.find(({ pid }) => pid === focused) ?? others.find(({ layer }) => layer < constants.kCGDockWindowLevel))
    ?.name;
}
