import { sleep } from '../base/clock.js';
import { blocked } from '../base/fault.js';
import { Cells } from '../checks/redrawn.js';
import { untilStill } from './stillness.js';
import type { Picture } from './window-pictures.js';

/** Long enough for a caret to blink and a clock to tick. */
const round = 1100;
const mostRounds = 5;
const interval = 10;
const period = 1000 / 60;
/** How long a place must be still before an input: at first, and once it has twice been still all along. */
const quiet = { wary: 300, calm: 2 * period };

const leastBlink = 60;
const mostBlinks = 24;

export interface Watched {
  take(): Promise<Picture>;
  /** The squares that differ, less those that are `ignored`. */
  changes(before: Picture, after: Picture, ignored?: Cells): Cells | undefined;
  signal: AbortSignal;
}

/** The two looks, if the place has gone from one to the other and back, and has had no third. */
function blinkIn(lasting: readonly Picture[], { changes }: Watched): Picture[] | undefined {
  const looks = lasting.filter((look, index) => index === 0 || changes(lasting[index - 1] ?? look, look));
  const alternates = looks.slice(2).every((look, index) => !changes(looks[index] ?? look, look));
  return looks.length >= 3 && lasting.length < mostBlinks && alternates ? looks.slice(0, 2) : undefined;
}

/** What one place does with no input: the end of an earlier animation is waited for, and what never ends is left out. */
export class OwnMotion {
  /** Undefined until it has been watched. */
  restless?: Cells;
  /** Where something only blinks, as a block cursor does: its two looks just before this input. */
  looks?: Picture[];
  private timesCalm = 0;

  /** Gives a picture from which only an input should change anything outside `restless`. */
  async awaitRest(watched: Watched, label: string): Promise<Picture> {
    const still = this.restless && (await this.stillOutside(this.restless, watched));
    this.looks = undefined;
    if (still) return still;
    let earlier: Cells | undefined;
    const lasting: Picture[] = [];
    for (let rounds = 0; rounds < mostRounds; rounds += 1) {
      const { cells, last } = await this.watch(watched, lasting);
      if (cells.isEmpty || earlier?.includes(cells)) {
        this.timesCalm = earlier ? 0 : 1;
        this.restless = cells.widened();
        this.looks = blinkIn(lasting, watched);
        return last;
      }
      earlier = cells.widened();
    }
    throw blocked(
      `${label} keeps changing by itself in new places, so a change would not show that the input arrived. Name a part that is still, or use "shows" with "ocr" or "image".`,
    );
  }

  /** Gives the picture in which what an input has set off has ended, or else a late one. */
  async awaitEnd({ take, changes, signal }: Watched): Promise<Picture> {
    const { last } = await untilStill(await take(), {
      look: take,
      differs: (earlier, later) => changes(earlier, later, this.restless) !== undefined,
      quiet: quiet.wary,
      limit: round,
      pause: (left) => sleep(Math.min(interval, left), signal),
    });
    return last;
  }

  /** Adds each look that lasts to `lasting`, for as long as those are few. */
  private async watch(
    { take, changes, signal }: Watched,
    lasting: Picture[],
  ): Promise<{ cells: Cells; last: Picture }> {
    const cells = new Cells();
    const first = await take();
    let last = first;
    while (last.at < first.at + round) {
      await sleep(interval, signal);
      const picture = await take();
      // From the first one too, since a slow change is too small to see from one picture to the next.
      if (picture.image !== last.image) for (const from of [first, last]) cells.addAll(changes(from, picture) ?? cells);
      const isNew = picture.image !== lasting.at(-1)?.image && picture.at - picture.since > leastBlink;
      if (isNew && lasting.length < mostBlinks) lasting.push(picture);
      last = picture;
    }
    return { cells, last };
  }

  private async stillOutside(restless: Cells, { take, changes, signal }: Watched): Promise<Picture | undefined> {
    // An input that always came equally long after a frame would be locked to the toolkit's frame clock.
    const offset = Math.random() * period;
    const seen = await untilStill(await take(), {
      look: take,
      differs: (earlier, later) => changes(earlier, later, restless) !== undefined,
      spanOf: (picture) => picture,
      quiet: quiet.wary + offset,
      quietAtFirst: quiet[this.timesCalm >= 2 ? 'calm' : 'wary'] + offset,
      limit: round,
      pause: (left) => sleep(Math.min(interval, left), signal),
    });
    this.timesCalm = seen.changes > 0 ? 0 : this.timesCalm + 1;
    return seen.isStill ? seen.last : undefined;
  }
}
