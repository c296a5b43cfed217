import { sum } from 'simple-statistics';
import { now } from '../base/clock.js';
import { count, duration, listed, quote } from '../base/words.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import { warning } from '../checks/verdict.js';
import type { SessionEvent } from '../events/events.js';
import type { Sample } from '../events/samples.js';
import type { Listener } from '../session/listener.js';

const stallCheck = 'event loop';

const tick = 5;
/** The rig's own work holds the loop up for less. At a launch it has more to do. */
const longestHarmless = 20;
const longestAtLaunch = 60;

/** Notices when something else on the rig's event loop keeps it from taking a time. */
export class StallWatch implements Listener {
  private stalls: { from: number; to: number }[] = [];
  private lookedAt = now();
  private readonly timer = setInterval(() => this.look(), tick).unref();
  private readonly disturbed = new Map<string, number>();
  private longest = 0;

  constructor(private readonly softChecks: SoftChecks) {}

  /** What held the loop up while the rig was off the clock has done no harm. */
  onEvent(event: SessionEvent): void {
    if (event.type !== 'off-clock') return;
    this.look();
    this.stalls = this.stalls
      .map(({ from, to }) => ({ from, to: Math.min(to, event.from) }))
      .filter(({ from, to }) => to - from > longestHarmless);
  }

  /** Gives the most by which the sample may be too long. */
  check({ name, span }: Sample): number {
    if (!span) return 0;
    this.look();
    const overlaps = this.stalls.map(({ from, to }) => Math.max(0, Math.min(to, span[1]) - Math.max(from, span[0])));
    const held = Math.max(0, ...overlaps);
    if (name === 'cycle') this.stalls = [];
    if (held <= (name === 'launch' ? longestAtLaunch : longestHarmless)) return 0;
    this.longest = Math.max(this.longest, held);
    this.disturbed.set(name, (this.disturbed.get(name) ?? 0) + 1);
    return sum(overlaps);
  }

  onClose(): void {
    clearInterval(this.timer);
    if (this.disturbed.size === 0) return;
    const samples = [...this.disturbed].map(([name, times]) => `${count(times, 'sample')} of ${quote(name)}`);
    const reason = `The event loop that takes the times was held up for as long as ${duration(this.longest)}, so ${listed(samples)} may be too long. Unless the host is overloaded, your own code ran during a step. Keep it idle then, or use "launch", which takes the times in a process of its own.`;
    this.softChecks.record(warning(stallCheck, reason));
  }

  private look(): void {
    const at = now();
    if (at - this.lookedAt > longestHarmless) this.stalls.push({ from: this.lookedAt, to: at });
    this.lookedAt = at;
  }
}
