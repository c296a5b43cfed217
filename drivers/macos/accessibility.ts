import { now } from '../../rig/base/clock.js';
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

const longestQuestion = 1500;

/** The app's elements through the Accessibility API. */
export function macAccessibility(app: LaunchedApp, windows: Windows, input: MacInput): Accessibility {
  const { ask, engine } = app;
  let answeredAt = -Infinity;
  let unanswered: string | undefined;
  /** The helper asks one thing at a time, so the first question without an answer is the one that the app had. */
  async function noted<T>(what: string, question: Promise<T>): Promise<T> {
    try {
      const answer = await question;
      answeredAt = now();
      unanswered = undefined;
      return answer;
    } catch (error) {
      // One that was asked after a pause may have found the app gone already.
      if (now() - answeredAt < longestQuestion) unanswered ??= what;
      throw error;
    }
  }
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
        const page: Page | undefined = await noted(
          'the children of an element',
          ask('children', element, outOfSight === 'all', from),
        );
        if (!page) throw new Gone();
        children.push(...page.refs);
        from = page.next;
      }
      return children;
    },
    reachBeforeScrolling: 'nearby',
    isPartial: async (element, children) => children.length > 0 && ask('isPartial', element),
    knownRoles: () => knownRoles,
    read: (element, facts) => noted(`the ${facts.join(', ')} of an element`, ask('read', element, facts)),
    lastQuery: () => (unanswered === undefined ? undefined : { what: unanswered, answeredAt }),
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
    setValue: (element, value) => input.setValue(element, value),
    select: (element, start, end) => input.select(element, start, end),
    globalMenu: {
      barOf: (window) => ask('menuBar', (window?.owner ?? app.main).pid),
      isEnabledWhenOpen: (item) => input.isEnabledWhenOpen(item),
    },
    statusBar: {
      items: async () => (await ask('statusItems', app.main.pid)).map((ref) => ({ ref, owner: app.main })),
      pointAt: ({ ref, owner }) => pointAt(ref, owner),
    },
  };
}
