import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { listed, quote } from '../base/words.js';
import type { AppUnderTest } from '../model/plan.js';
import type { ProcessIdentity } from '../model/processes.js';
import type { WindowSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { describeWindow } from '../ui/describe.js';
import { type Match, outlineMatches } from '../ui/match.js';
import type { Scene } from '../ui/scene.js';
import type { Wording } from '../ui/until.js';
import type { Dismissals } from './dismissals.js';

const listInterval = 10;
const noStatusBar = {
  status: 'blocked',
  seen: "The rig's display has no tray, so a status item cannot be seen there. Give the app an argument with which it shows a window.",
} as const;

export interface Readiness {
  owner: ProcessIdentity;
  at: number;
  /** Absent where a status item came first. */
  window?: AppWindow;
  /** What the window must have. `missedAt` is when the app last said that it was not there. */
  content?: { match: Match; missedAt?: number };
}

/** Waits for what `app.ready` names, or else for the first window or status item. A splash screen is none of those. */
export class ReadyWait {
  /** By id, the windows that have said or shown that they are splash screens. */
  readonly splashes = new Map<string, AppWindow>();
  private readonly arrivals = new Map<string, { absentAt: number; seenAt: number }>();
  private readonly missedAt = new Map<string, number>();
  private readonly selector?: WindowSelector;
  private listedAt: number;

  constructor(
    private readonly scene: Scene,
    private readonly subject: AppUnderTest,
    private readonly dismissals: Dismissals,
    private readonly startedAt: number,
    /** The windows of a process that has ended, which may be listed a moment longer. */
    private readonly stale: readonly string[] = [],
  ) {
    const name = subject.app.ready?.window;
    this.selector = name === undefined ? undefined : (subject.windows[name] ?? {});
    this.listedAt = startedAt;
  }

  /** The windows that may be the one that is awaited, as far as that can be told without their contents. */
  async candidates(): Promise<AppWindow[]> {
    const { scene, selector, splashes } = this;
    const windows = (await this.list()).filter(({ id }) => !splashes.has(id) && !this.stale.includes(id));
    return selector
      ? windows.filter((window) => outlineMatches(selector, window, scene.variables))
      : this.dismissals.without(scene, windows);
  }

  /** What was drawn before this time is not the window's, so the frames of a splash screen need not be kept. */
  absentUntil({ id, shownAt }: AppWindow): number {
    const absentAt = this.splashes.size > 0 ? this.arrivals.get(id)?.absentAt : undefined;
    return Math.max(this.startedAt, shownAt ?? absentAt ?? 0);
  }

  /** Goes on noting when each window comes while the rig looks at the first, since the next may be the app's own. */
  async during<T>(work: Promise<T>): Promise<T> {
    let isOver = false;
    const follow = async (): Promise<void> => {
      const { windows } = this.scene.driver;
      for (await windows.pause(listInterval); !isOver; await windows.pause(listInterval)) await ifAnswered(this.list());
    };
    // Trouble in listing comes up again in the next list that is awaited.
    follow().catch(() => {});
    return work.finally(() => {
      isOver = true;
    });
  }

  /** Where a platform has no status items, the first window stands in, so that one plan serves both. */
  until(deadline: Deadline): Promise<Readiness> {
    const { scene, selector, splashes } = this;
    const { window: name, statusItem } = this.subject.app.ready ?? {};
    const statusBar = selector || splashes.size > 0 ? undefined : scene.accessibility.statusBar;
    const onlyItem = statusBar && statusItem;
    const awaited: Wording =
      name === undefined
        ? {
            goal: 'the app to be ready',
            unmet: `The app showed no ${onlyItem ? 'status item' : statusBar ? 'window or status item' : 'window'}`,
            ...(statusItem && !scene.accessibility.statusBar && noStatusBar),
          }
        : {
            goal: `the window ${quote(name)}`,
            unmet: `The app did not show ${quote(name)}`,
            explain: () => scene.named.explain(name),
          };
    const window = async (): Promise<Readiness | undefined> => {
      const found = await this.firstReady(await this.candidates());
      if (splashes.size > 0)
        awaited.seen = `A splash screen does not count: ${listed([...splashes.values()].map(describeWindow), 3)}.`;
      return found;
    };
    const item = async (): Promise<Readiness | undefined> => {
      const [found] = (await statusBar?.items()) ?? [];
      return found && { owner: found.owner, at: now() };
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

  private async list(): Promise<AppWindow[]> {
    const askedAt = now();
    const windows = await this.scene.windows();
    for (const window of windows) {
      getOrInsert(this.arrivals, window.id, () => ({ absentAt: this.listedAt, seenAt: now() }));
      if (window.isSplash) this.splashes.set(window.id, window);
    }
    this.listedAt = askedAt;
    return windows;
  }

  private async firstReady(windows: readonly AppWindow[]): Promise<Readiness | undefined> {
    const has = this.selector?.has;
    const readinessOf = async (window: AppWindow): Promise<Readiness | undefined> => {
      const { id, owner } = window;
      if (!has) return { owner, window, at: this.arrivalOf(window) };
      const askedAt = now();
      const [match] = await this.scene.finder.search(has, id, [window], 1);
      if (!match) return void this.missedAt.set(id, askedAt);
      const at = Math.max(match.seenAt, this.arrivalOf(window));
      return { owner, window, at, content: { match, missedAt: this.missedAt.get(id) } };
    };
    return (await Promise.all(windows.map(readinessOf))).find(Boolean);
  }

  private arrivalOf({ id }: AppWindow): number {
    return this.arrivals.get(id)?.seenAt ?? now();
  }
}
