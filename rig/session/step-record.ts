import type { CallLog } from '../base/call-log.js';
import { now } from '../base/clock.js';
import { inTime } from '../base/deadline.js';
import type { Point, Rect } from '../model/geometry.js';
import { centreOf, holds, moved } from '../model/geometry.js';
import type { Step } from '../model/steps.js';
import type { Absent } from '../model/trace.js';
import type { AppWindow } from '../model/windows.js';
import type { Match } from '../ui/match.js';
import { isPixelMatch } from '../ui/pixel-engine.js';
import type { Scene } from '../ui/scene.js';
import type { Snapshot } from '../ui/snapshots.js';

const locateLimit = 1000;
/** A drag has two. */
const mostTargets = 2;

interface Aim {
  match?: Match;
  point?: Point;
}

const isMiddleOf = (outline: Rect | undefined, { x, y }: Point): boolean =>
  outline !== undefined && Math.hypot(centreOf(outline).x - x, centreOf(outline).y - y) < 2;

/** A snapshot with its time by `now()`, and the step's targets on the screen at that time. */
export type Shot = { snapshot: Snapshot; at: number; targets: Rect[] } | Absent;

/** What a trace keeps of one step, or of the launch. While the step is on the clock, it only takes notes. */
export class StepRecord {
  readonly startedAt = now();
  endedAt?: number;
  completed = false;
  /** Whether the step waited until its effect was drawn, or had none to draw. */
  isDrawn = false;
  log?: CallLog;
  input?: { at: number; windows: readonly AppWindow[] };
  before?: Shot;
  after?: Shot;
  targets: Rect[] = [];
  private aims: Aim[] = [];

  constructor(
    readonly step: Step | undefined,
    readonly cycle: number | undefined,
    private readonly scene: Scene | undefined,
  ) {}

  noteTarget(match: Match | undefined, point?: Point): void {
    const others = this.aims.filter((aim) => !match || aim.match?.ref !== match.ref);
    this.aims = [...others, { match, point }].slice(-mostTargets);
  }

  /** Whether there are targets to outline, and a picture to do it in. */
  get hasTargets(): boolean {
    return this.aims.length > 0 && this.scene?.pixels.screen !== undefined;
  }

  /** Asks where the targets are. An app that a tool is measuring is not asked, so only the pointer's place is known. */
  async locateTargets(): Promise<void> {
    const { scene } = this;
    const outline = async ({ match, point }: Aim): Promise<Rect | undefined> => {
      const window = scene?.lastListed.find(({ id }) => id === match?.window.id);
      if (!scene || !match || !window) return undefined;
      if (isPixelMatch(match)) {
        // To find it again could take a capture. The pointer's place shows whether it is still where it was.
        const found = moved(match.find.bounds, window.bounds);
        return point && holds(found, point) ? found : undefined;
      }
      if (scene.finder.policy.sparesApp) return undefined;
      const bounds = await inTime(locateLimit, '', scene.engine.boundsOf({ ...match, window }));
      return bounds && moved(bounds, window.bounds);
    };
    const outlines = await Promise.all(this.aims.map((aim) => outline(aim).catch(() => undefined)));
    // The middle of an outline goes without saying, and a dot there would hide the element's text.
    const points = this.aims.map(({ point }, index) =>
      point && !isMiddleOf(outlines[index], point) ? { x: point.x, y: point.y, width: 0, height: 0 } : undefined,
    );
    this.targets = [...outlines, ...points].filter((target) => target !== undefined);
  }

  /** The picture from before the input is made later, from the patches that the history keeps from now on. */
  noteInput(): void {
    const { scene } = this;
    if (scene) this.input = { at: now(), windows: scene.lastListed };
  }
}
