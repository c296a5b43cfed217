import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { quote } from '../base/words.js';
import { watchFor } from '../checks/mark-match.js';
import type { MarkTest } from '../model/marks.js';
import type { AppSettings } from '../model/plan.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { MarkLog } from '../process/mark-log.js';
import type { Scene } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import type { Dismissals } from './dismissals.js';

export interface Readiness {
  owner: ProcessIdentity;
  at: number;
  /** Absent where a status item came first. */
  window?: string;
}

/** Where a platform has no status items, the first window stands in, so that one plan serves both. */
export async function awaitReady(
  scene: Scene,
  ready: AppSettings['ready'],
  deadline: Deadline,
  dismissals: Dismissals,
): Promise<Readiness> {
  const { driver } = scene;
  const name = ready?.window;
  const statusBar = name === undefined ? driver.accessibility.statusBar : undefined;
  const onlyItem = statusBar && ready?.statusItem;
  const firstSeen = new Map<string, number>();

  const window = async (): Promise<Readiness | undefined> => {
    const windows = await scene.windows();
    for (const { id } of windows) if (!firstSeen.has(id)) firstSeen.set(id, now());
    const [found] =
      name === undefined ? await dismissals.without(scene, windows) : await scene.named.among(name, windows);
    return found && { owner: found.owner, at: firstSeen.get(found.id) ?? now(), window: found.id };
  };
  const item = async (): Promise<Readiness | undefined> => {
    const [found] = (await statusBar?.items()) ?? [];
    return found && { owner: found.owner, at: now() };
  };
  const awaited: Wording =
    name === undefined
      ? {
          goal: 'the app to be ready',
          unmet: `The app showed no ${onlyItem ? 'status item' : statusBar ? 'window or status item' : 'window'}`,
        }
      : {
          goal: `the window ${quote(name)}`,
          unmet: `The app did not show ${quote(name)}`,
          explain: () => scene.named.explain(name),
        };

  // Side by side: an app that is still starting can leave a question about its status items hanging.
  const probes = onlyItem ? [item] : statusBar ? [window, item] : [window];
  let first: Readiness | undefined;
  return Promise.race(
    probes.map((probe) =>
      scene.until(deadline, awaited, async () => {
        const found = first ?? (await probe());
        first ??= found;
        return first;
      }),
    ),
  );
}

/** The mark ends the launch, but only a window or a status item shows which process is the app. */
export async function awaitMark(
  scene: Scene,
  marks: MarkLog,
  mark: MarkTest,
  deadline: Deadline,
  dismissals: Dismissals,
): Promise<Readiness> {
  const wait = watchFor(marks, mark, scene.variables);
  const at = await wait(deadline, `The app did not report the mark ${quote(mark.name)}`);
  return { ...(await awaitReady(scene, undefined, deadline, dismissals)), at };
}
