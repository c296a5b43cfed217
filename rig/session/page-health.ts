// A web page runs in a process of its own, and can hang while the app around it answers every question.

import { Deadline } from '../base/deadline.js';
import { asFault } from '../base/fault.js';
import { pageHangs, pageNotAsked } from '../checks/health.js';
import type { TreeNode } from '../model/elements.js';
import { intersect, isWithin } from '../model/geometry.js';
import { isRenderer, servesOwnTree } from '../model/process-names.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import { describeWindow } from '../ui/describe.js';
import type { Scene } from '../ui/scene.js';
import { walk } from '../ui/tree.js';
import { askByResizing } from './page-resize.js';
import type { RunningApp } from './running-app.js';

const shortWait = 1000;

interface WindowPages {
  window: AppWindow;
  /** Undefined if it has no tree. */
  pages?: TreeNode[];
  /** Of the app's own, which may be a page's `alert()`. */
  hasDialog?: boolean;
}

async function pagesIn({ accessibility }: Scene, window: AppWindow, signal: AbortSignal): Promise<WindowPages> {
  const root = (await window.isPrivate?.()) ? undefined : await accessibility.rootOf(window);
  if (root === undefined) return { window };
  const isPage = ({ facts }: TreeNode): boolean => facts.role?.isPage === true;
  const nodes = await walk(accessibility, root, ['role'], { descend: (node) => !isPage(node), signal });
  const hasDialog = nodes.some(({ parent, facts }) => parent && /dialog|sheet/i.test(facts.role?.native ?? ''));
  return { window, pages: nodes.filter(isPage), hasDialog };
}

/** Asks each page that a person can see. A healthy one, and an app without any, get no verdict. */
export async function judgePages(app: RunningApp, patience: number, signal: AbortSignal): Promise<Verdict[]> {
  const { scene } = app;
  const [, ...helpers] = app.processes.living;
  const renderers = helpers.filter(({ name }) => isRenderer(name));
  if (renderers.length === 0) return [];
  const isServed = renderers.every(({ name }) => servesOwnTree(name));
  let all: WindowPages[];
  try {
    const wording = { goal: "the app's pages", unmet: 'They could not be read' };
    all = await Deadline.within(patience, signal, (deadline) =>
      scene.until(deadline, wording, async () =>
        Promise.all((await scene.windows()).map((window) => pagesIn(scene, window, deadline.signal))),
      ),
    );
  } catch (error) {
    signal.throwIfAborted();
    const { status, message } = asFault(error);
    const isAlone = scene.lastListed.length === 1;
    return [isServed && isAlone && status === 'failed' ? pageHangs('a window', patience) : pageNotAsked(message)];
  }
  if (!all.some(({ pages }) => pages)) return [pageNotAsked('No window has an accessibility tree.')];
  if (isServed) return [];

  const verdicts: Verdict[] = [];
  for (const [index, one] of all.entries()) {
    const { bounds } = one.window;
    const above = all.slice(index + 1).filter(({ window }) => intersect(window.bounds, bounds));
    // A page that cannot be seen need not be laid out.
    if (!one.pages?.length || above.some(({ window }) => isWithin(bounds, window.bounds))) continue;
    const mayWait = one.hasDialog || above.some(({ pages }) => !pages?.length);
    const answer = await askByResizing(
      app,
      { ...one, pages: one.pages, renderers },
      mayWait ? shortWait : patience,
      signal,
    );
    if (answer === 'unknown') verdicts.push(pageNotAsked('Nothing in it depends on a size that the rig can change.'));
    else if (answer === 'silent')
      verdicts.push(
        mayWait
          ? pageNotAsked('It may be waiting for the dialog in front of it.')
          : pageHangs(describeWindow(one.window), patience),
      );
  }
  return verdicts;
}
