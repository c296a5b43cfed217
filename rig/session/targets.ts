import { inTime } from '../base/deadline.js';
import type { EventLog } from '../events/log.js';
import { centreOf, holds, moved, type Point, type Rect } from '../model/geometry.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import type { RunningApp } from './running-app.js';

const locateLimit = 1000;
/** A drag has two. */
const mostTargets = 2;

interface Aim {
  match?: Match;
  point?: Point;
}

const isMiddleOf = (outline: Rect | undefined, { x, y }: Point): boolean =>
  outline !== undefined && Math.hypot(centreOf(outline).x - x, centreOf(outline).y - y) < 2;

async function outlineOf(scene: Scene, { match, point }: Aim): Promise<Rect | undefined> {
  const window = scene.lastListed.find(({ id }) => id === match?.window.id);
  if (!match || !window) return undefined;
  if (isPixelMatch(match)) {
    // To find it again could take a capture. The pointer's place shows whether it is still where it was.
    const found = moved(match.find.bounds, window.bounds);
    return point && holds(found, point) ? found : undefined;
  }
  // An app that a tool is measuring is not asked, so only the pointer's place is known.
  if (scene.finder.isMeasured) return undefined;
  const bounds = await inTime(locateLimit, '', match.engine.boundsOf({ ...match, window }));
  return bounds && moved(bounds, window.bounds);
}

/** What a step aims at. It is noted on the clock, and located off it. */
export class Targets {
  private aims: Aim[] = [];

  constructor(
    private readonly app: RunningApp | undefined,
    private readonly log: EventLog,
  ) {}

  note(match: Match | undefined, point?: Point): void {
    const others = this.aims.filter((aim) => !match || aim.match?.ref !== match.ref);
    this.aims = [...others, { match, point }].slice(-mostTargets);
  }

  /** Logs where the targets are, once. Without frames there is no picture to show them in. */
  async locate(): Promise<void> {
    const aims = this.aims.splice(0);
    if (aims.length === 0 || !this.app?.screen) return;
    const { scene } = this.app;
    const outlines = await scene.stopwatch.offClock('search', () =>
      Promise.all(aims.map((aim) => outlineOf(scene, aim).catch(() => undefined))),
    );
    // The middle of an outline goes without saying, and a dot there would hide the element's text.
    const points = aims.map(({ point }, index) =>
      point && !isMiddleOf(outlines[index], point) ? { x: point.x, y: point.y, width: 0, height: 0 } : undefined,
    );
    this.log.add({ type: 'targets', targets: [...outlines, ...points].filter((target) => target !== undefined) });
  }
}
