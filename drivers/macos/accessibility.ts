import type { ElementRef } from '../../rig/model/elements.js';
import type { ProcessIdentity } from '../../rig/model/processes.js';
import { type Accessibility, Gone } from '../../rig/ports/accessibility.js';
import type { PointerTarget } from '../../rig/ports/input.js';
import type { MacInput } from './input.js';
import type { LaunchedApp } from './launched-app.js';
import { knownRoles } from './native/roles.js';
import type { Page } from './native/scrolling.js';
import { treeWatch } from './web-engine.js';
import type { Windows } from './windows.js';

/** The app's elements through the Accessibility API. */
export function macAccessibility({ ask, main, engine }: LaunchedApp, windows: Windows, input: MacInput): Accessibility {
  const pointAt = async (element: ElementRef, owner: ProcessIdentity): Promise<PointerTarget> => ({
    ...(await ask('pointAt', owner.pid, element)),
    owner,
  });
  const isWhole = treeWatch(ask, engine);
  return {
    async rootOf(window) {
      const root = (await windows.surfaceOf(window, await windows.list()))?.ref;
      return root && (window.transient || (await isWhole(root))) ? root : undefined;
    },
    // Nothing that is out of sight in a long list is cheap to get: the app builds each row that is asked about.
    async childrenOf(element, { outOfSight, signal } = {}) {
      const children: ElementRef[] = [];
      for (let from: number | undefined = 0; from !== undefined; ) {
        signal?.throwIfAborted();
        const page: Page | undefined = await ask('children', element, outOfSight === 'all', from);
        if (!page) throw new Gone();
        children.push(...page.refs);
        from = page.next;
      }
      return children;
    },
    reachBeforeScrolling: 'nearby',
    isPartial: async (element, children) => children.length > 0 && ask('isPartial', element),
    knownRoles: () => knownRoles,
    read: (element, facts) => ask('read', element, facts),
    async boundsOf(element, { bounds }) {
      const frame = await ask('frame', element);
      return frame && { ...frame, x: frame.x - bounds.x, y: frame.y - bounds.y };
    },
    pointAt: (element, { owner }) => pointAt(element, owner),
    scrollIntoView: (element) => ask('scrollIntoView', element),
    originOfContents: (list) => ask('originOfContents', list),
    // An app resizes its own windows, so the window server has the size from it.
    sizeKnownToApp: async (window) => ((await windows.list()).find(({ id }) => id === window.id) ?? window).bounds,
    keepOnly: (elements) => ask('keepOnly', [...elements, ...windows.roots()]),
    // No query is known to leave memory behind in the app.
    setMeasured() {},
    async quiesce() {},
    focus: (element) => ask('focusElement', element).then(() => true),
    invoke: (element) => input.invoke(element),
    globalMenu: {
      barOf: (window) => ask('menuBar', (window?.owner ?? main).pid),
      isEnabledWhenOpen: (item) => input.isEnabledWhenOpen(item),
    },
    statusBar: {
      items: async () => (await ask('statusItems', main.pid)).map((ref) => ({ ref, owner: main })),
      pointAt: ({ ref, owner }) => pointAt(ref, owner),
    },
  };
}
