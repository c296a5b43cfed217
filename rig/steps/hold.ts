import { now, sleep } from '../base/clock.js';
import type { PostedAt } from '../ports/input.js';
import type { StepContext } from './context.js';
import type { Posted } from './posted.js';

/** The step's effects are awaited from the press on, while the release waits for its time. A failure releases too. */
export function releasedAfter(
  span: number,
  postedAt: PostedAt,
  release: () => Promise<unknown>,
  { deadline }: StepContext,
): Posted {
  const released = sleep(Math.max(0, postedAt + span - now()), deadline.signal).then(release);
  // It is awaited later, unless the step fails first.
  released.catch(() => {});
  return { postedAt, finish: async () => void (await released) };
}
