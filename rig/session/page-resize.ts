// The one harmless question that only a page's own process can answer: a new layout for a slightly narrower window.

import { now, sleep } from '../base/clock.js';
import { briefly } from '../base/deadline.js';
import type { ElementRef, TreeNode } from '../model/elements.js';
import { leavesSizeToApp } from '../model/process-names.js';
import type { AppProcess } from '../model/processes.js';
import type { AppWindow } from '../model/windows.js';
import type { RunningApp } from './running-app.js';

/** One point may be lost in rounding on a scaled display. */
const nudge = 2;
const shortWait = 1000;
const lookInterval = 50;
const mostChildren = 50;
/** A loop gets no less of a core, even on a busy host. */
const busyShare = 0.1;

interface Question {
  window: AppWindow;
  pages: readonly TreeNode[];
  renderers: readonly AppProcess[];
}

interface Layout {
  view?: number;
  page?: number;
  /** Where the page's children lie across it. */
  contents: string;
}

function layoutsOf({ scene: { accessibility } }: RunningApp, { window, pages }: Question): Promise<Layout[]> {
  const boundsOf = (ref: ElementRef) => accessibility.boundsOf(ref, window);
  return Promise.all(
    pages.map(async ({ ref, parent }) => {
      const children = (await accessibility.childrenOf(ref)).slice(0, mostChildren);
      const [view, page, ...boxes] = await Promise.all([parent?.ref ?? ref, ref, ...children].map(boundsOf));
      return { view: view?.width, page: page?.width, contents: boxes.map((box) => `${box?.x} ${box?.width}`).join() };
    }),
  );
}

/** Gives a function that tells whether a renderer has been at work since. */
async function watchWork({ host }: RunningApp, renderers: readonly AppProcess[]): Promise<() => Promise<boolean>> {
  const read = () => Promise.all(renderers.map(({ pid }) => host.system.activity(pid).catch(() => undefined)));
  const start = now();
  const before = await read();
  return async () =>
    (await read()).some(
      (later, index) => (later?.cpuMs ?? 0) - (before[index]?.cpuMs ?? Infinity) > busyShare * (now() - start),
    );
}

/** Resizes the window, sees whether its pages follow, and puts it back. */
export async function askByResizing(
  app: RunningApp,
  question: Question,
  patience: number,
  signal: AbortSignal,
): Promise<'answered' | 'silent' | 'unknown'> {
  const { window, renderers } = question;
  const { width, height } = window.bounds;
  const resizeBy = async (change: number): Promise<boolean> =>
    (await briefly(shortWait, signal, () =>
      app.scene.driver.input.resize(window, { width: width + change, height }),
    )) !== undefined;
  const look = () => briefly(patience, signal, () => layoutsOf(app, question));
  const commandLines = await Promise.all(renderers.map(({ pid }) => app.host.system.processes.commandLine(pid)));
  const sizeTells = !commandLines.some(leavesSizeToApp);
  const before = await look();
  if (!before || !((await resizeBy(-nudge)) || (await resizeBy(nudge)))) return 'unknown';

  /** For each page whose view has changed, whether it has followed. One that does not fill its view need not. */
  const answersIn = (layouts: readonly Layout[]): boolean[] =>
    before.flatMap(({ view = Number.NaN, page = Number.NaN, contents }, index) => {
      const later = layouts[index];
      const isAsked = later !== undefined && later.view !== view && Math.abs(page - view) <= 1;
      return isAsked ? [sizeTells ? later.page !== page : later.contents !== contents] : [];
    });
  try {
    const isAtWork = await watchWork(app, renderers);
    for (const start = now(); ; await sleep(lookInterval, signal)) {
      const waited = now() - start;
      const layouts = await look();
      if (!layouts) return 'unknown';
      const answers = answersIn(layouts);
      if (answers.length > 0 && answers.every(Boolean)) return 'answered';
      const isTimeUp = waited >= patience;
      if (answers.length > 0 && sizeTells) {
        if (isTimeUp) return 'silent';
      } else if (isTimeUp || waited > 2 * shortWait) {
        // Contents of a fixed width do not move either. Only a page that also runs without drawing is sure to hang.
        if (answers.length === 0 || !(await isAtWork())) return 'unknown';
        if (isTimeUp) return now() - (app.screen?.lastDrawnAt ?? Infinity) > shortWait ? 'silent' : 'unknown';
      }
    }
  } finally {
    await resizeBy(0);
  }
}
