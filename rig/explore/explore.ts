import { sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { failed, ifAnswered } from '../base/fault.js';
import { alertsIn, describeAlert, type Standing } from '../checks/alerts.js';
import { roleOf, type TreeNode } from '../model/elements.js';
import { areaOf } from '../model/geometry.js';
import type { AppWindow } from '../model/windows.js';
import { stepAlone } from '../plan/step-schema.js';
import { requirePassed } from '../session/listener.js';
import type { Session } from '../session/session.js';
import { describedFacts } from '../ui/describe.js';
import { untilStill } from '../ui/stillness.js';
import { type WalkOptions, walkWindow } from '../ui/tree.js';

const stepLimit = 10_000;
const lookLimit = 60_000;

export interface View {
  window: AppWindow;
  /** None for a window that offers no accessibility tree. */
  nodes: TreeNode[];
}

export interface Rest {
  /** How long nothing must change. */
  stillTime?: number;
  /** How long a window gets to come to rest and to offer a tree. */
  patience?: number;
  /** A splash screen may have a tree with nothing in it. */
  wantsContents?: boolean;
  /** Reads the text of documents too, once they are at rest. To ask for it while they load crashes some apps. */
  readsDocuments?: boolean;
}

/** What the app shows once it has come to rest. Nothing says when that is, so it is when nothing has changed for a while. */
export function viewsAtRest(
  { launched: { scene }, signal }: Session,
  { stillTime = 500, patience = 5000, wantsContents, readsDocuments }: Rest = {},
): Promise<View[]> {
  const { driver } = scene;
  const look = async (withDocuments = false): Promise<View[]> => {
    const options: WalkOptions = withDocuments ? {} : { wantsValue: ({ role }) => !role?.isContent };
    const windows = await driver.windows.list();
    return Promise.all(
      windows.map(async (window) => ({
        window,
        nodes: (await ifAnswered(walkWindow(driver.accessibility, window, describedFacts, options))) ?? [],
      })),
    );
  };
  const shapeOf = (views: View[]): string =>
    JSON.stringify(views.map(({ window, nodes }) => [window.id, window.title, nodes.length]));
  return Deadline.within(lookLimit, signal, async (deadline) => {
    const awaited = { unmet: "The app's windows could not be read" };
    const first = await deadline.race(look(), awaited);
    // A splash screen may go before the first real window comes.
    const isReadable = (views: View[]): boolean =>
      (views.length > 0 || first.length === 0) &&
      views.every((view) => view.window.transient || (wantsContents ? !isBare(view) : view.nodes.length > 0));
    const { last } = await untilStill(first, {
      look: () => deadline.race(look(), awaited),
      differs: (earlier, later) => !isReadable(later) || shapeOf(later) !== shapeOf(earlier),
      quiet: stillTime,
      limit: patience,
      pause: (left) => sleep(left, signal),
    });
    return readsDocuments ? deadline.race(look(true), awaited) : last;
  });
}

/** Performs a step as a plan writes it, which needs no effect here, and gives what came of it. */
export async function tryStep(session: Session, step: object, rest?: Rest): Promise<View[]> {
  requirePassed(await session.perform({ ...stepAlone(step), timeout: stepLimit }));
  return viewsAtRest(session, rest);
}

/** The elements that were not there before. */
export function newNodes(before: readonly View[], after: readonly View[]): { view: View; node: TreeNode }[] {
  const known = new Set(before.flatMap(({ nodes }) => nodes.map(({ ref }) => ref)));
  return after.flatMap((view) => view.nodes.filter(({ ref }) => !known.has(ref)).map((node) => ({ view, node })));
}

export const withoutPopups = (views: readonly View[]): View[] => views.filter(({ window }) => !window.transient);

/** The largest window, of those with a menu bar if there are any. */
export function mainOf(views: readonly View[]): View | undefined {
  const bySize = withoutPopups(views).toSorted((a, b) => areaOf(b.window.bounds) - areaOf(a.window.bounds));
  return bySize.find(({ nodes }) => nodes.some((node) => roleOf(node) === 'menubar')) ?? bySize[0];
}

/** A plan would take the error for what it expects, and might even name it by its words. */
export function refuseError({ window, nodes }: View, standing: Standing, lead: string): void {
  const error = alertsIn(nodes, { title: window.title, standing, earlier: new Set() }).find(
    ({ saysFailure }) => saysFailure,
  );
  if (error) throw failed(`${lead} an error on screen: ${describeAlert(window, error)}.`);
}

/** Whether its tree says nothing, so that only its pixels can. */
export const isBare = ({ nodes }: View): boolean =>
  nodes.every(({ parent, facts }) => !parent || facts.role?.isChrome || !(facts.name || facts.value));
