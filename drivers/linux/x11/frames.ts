import { sum } from 'simple-statistics';
import type { Shm, XEvent } from 'x11';
import { areaOf, inflate, intersect, type Rect, scaled, union } from '../../../rig/model/geometry.js';
import type { Patch } from '../../../rig/model/image.js';
import type { Frames } from '../../../rig/ports/frames.js';
import type { Journal } from '../../../rig/process/journal.js';
import { type SharedMemory, sharedMemory } from '../shared-memory.js';
import type { Connection } from './connection.js';
import { pixelsUnder, shrink } from './shrink.js';

const zPixmap = 2;
/** Rectangles that are closer than this are read as one, and so are all when there are more than a few. */
const near = 8;
const mostRects = 16;
const mostPainted = 100;

type Damaged = Required<Pick<Patch, 'at' | 'painted'>> & { rect: Rect };

/** Text comes as many small rectangles. The list stays short, at the price of the smallest. */
const largest = (rects: Rect[]): Rect[] =>
  rects.length > 2 * mostPainted ? rects.sort((a, b) => areaOf(b) - areaOf(a)).slice(0, mostPainted) : rects;

const joined = (all: readonly Damaged[]): Damaged => ({
  at: Math.max(...all.map(({ at }) => at)),
  rect: all.map(({ rect }) => rect).reduce(union),
  painted: largest(all.flatMap(({ painted }) => painted)),
});

function withDamage(all: readonly Damaged[], damaged: Damaged): Damaged[] {
  const isNear = ({ rect }: Damaged): boolean =>
    all.length >= mostRects || intersect(inflate(rect, near), damaged.rect) !== undefined;
  return [...all.filter((one) => !isNear(one)), joined([...all.filter(isNear), damaged])];
}

/** What is drawn to the X server: DAMAGE says where and when, and the pixels come through shared memory. */
class DamageFrames implements Frames {
  readonly screen: Rect;
  /** Xvfb has no vertical sync, and toolkits then pace themselves at 60 frames a second. */
  readonly period = 1000 / 60;
  private listener = (_: Patch): void => {};
  private pending: Damaged[] = [];
  private reading?: Promise<void>;
  private isClosed = false;

  constructor(
    private readonly x: Connection,
    private readonly shm: Shm,
    private readonly segment: number,
    private readonly memory: SharedMemory,
  ) {
    this.screen = x.screen.bounds;
    x.client.on('event', (event: XEvent) => {
      if (event.name !== 'DamageNotify') return;
      const { x: left, y: top, w: width, h: height } = event.area;
      const rect = intersect(inflate(scaled({ x: left, y: top, width, height }, 1 / x.screen.scale), 0), this.screen);
      if (rect) this.pending = withDamage(this.pending, { at: event.at, rect, painted: [rect] });
      this.reading ??= this.readPending();
      // If the server is gone, the next call says so.
      this.reading.catch(() => {});
    });
  }

  listen(listener: (patch: Patch) => void): void {
    this.listener = listener;
  }

  async flush(): Promise<void> {
    await this.x.query('GetInputFocus');
    await this.reading;
  }

  close(): void {
    this.isClosed = true;
    this.memory.release();
  }

  private async readPending(): Promise<void> {
    // The rest of a frame's events have come with this one.
    await Promise.resolve();
    const { scale, pixels: whole } = this.x.screen;
    const sizeOf = ({ rect }: Damaged): number => areaOf(pixelsUnder(rect, scale));
    while (this.pending.length > 0) {
      const fits = sum(this.pending.map(sizeOf)) <= areaOf(whole);
      const batch = fits ? this.pending : [joined(this.pending)];
      this.pending = [];
      let used = 0;
      const patches = await Promise.all(
        batch.map((damaged) => {
          used += sizeOf(damaged);
          return this.read(damaged, used - sizeOf(damaged));
        }),
      );
      for (const { at, rect, painted, offset } of this.isClosed ? [] : patches.toSorted((a, b) => a.at - b.at)) {
        const source = pixelsUnder(rect, scale);
        const pixels = new Uint32Array(this.memory.bytes, 4 * offset, areaOf(source));
        this.listener({ ...shrink({ ...source, pixels }, rect, scale), at, painted });
      }
    }
    this.reading = undefined;
  }

  private read({ at, rect, painted }: Damaged, offset: number): Promise<Damaged & { offset: number }> {
    const { root, ask, screen } = this.x;
    const { x, y, width, height } = pixelsUnder(rect, screen.scale);
    return ask((done) =>
      this.shm.GetImage(root, x, y, width, height, 0xffffffff, zPixmap, this.segment, 4 * offset, (error) => {
        // What was drawn there before this reply is in these pixels too, so they are no older than that.
        const later = this.pending.filter((other) => intersect(other.rect, rect));
        return done(error, { ...joined([{ at, rect, painted }, ...later]), rect, offset });
      }),
    );
  }
}

export async function watchFrames(x: Connection, journal: Journal): Promise<Frames> {
  const { client, ask, root } = x;
  const damage = await x.extension('damage');
  const shm = await x.extension('shm');
  const [memory, segment] = [sharedMemory(4 * areaOf(x.screen.pixels)), client.AllocID()];
  const frames = new DamageFrames(x, shm, segment, memory);
  journal.defer(() => frames.close());
  await ask<void>((done) => shm.Attach(segment, memory.id, false, done));
  damage.Create(client.AllocID(), root, damage.ReportLevel.RawRectangles);
  await frames.flush();
  return frames;
}
