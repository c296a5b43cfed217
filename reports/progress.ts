import type { createLogUpdate } from 'log-update';
import { now } from '../rig/base/clock.js';
import { duration } from '../rig/base/words.js';
import type { PassRecord } from '../rig/model/result.js';
import { printable } from './text.js';

const redrawInterval = 100;
const heartbeatInterval = 10_000;

export function describePass(scenario: string, { name, launches, warmup, cycles }: PassRecord): string {
  if (launches && launches.requested > 1)
    return `${scenario} (${name}): ${launches.completed} of ${launches.requested} launches${cycles.requested > 0 ? `, ${cycles.completed} of ${cycles.requested} cycles` : ''}`;
  const [phase, { completed, requested }] =
    cycles.completed === 0 && warmup.requested > 0 ? ['warm-up', warmup] : ['cycle', cycles];
  const state = warmup.completed + cycles.completed === 0 ? 'started' : `${phase} ${completed} of ${requested}`;
  return `${scenario} (${name}): ${state}`;
}

/** One live line on a terminal. Elsewhere, plain lines and a heartbeat, so that CI never takes a long step for a hang. */
export class Progress {
  private readonly isLive: boolean;
  private live?: ReturnType<typeof createLogUpdate>;
  private readonly start = now();
  private timer?: NodeJS.Timeout;
  private describe = (): string => '';

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.isLive = stream.isTTY && !process.env.CI;
    // Slow to load, and of no use in a pipe.
    if (this.isLive)
      import('log-update').then(({ createLogUpdate }) => {
        this.live = createLogUpdate(stream, { showCursor: true });
      });
  }

  /** Shows what `describe` says from now on. A quiet change waits for the next heartbeat. */
  show(describe: () => string, quiet = false): void {
    this.describe = describe;
    if (!quiet) this.draw();
    const interval = this.isLive ? redrawInterval : heartbeatInterval;
    this.timer ??= setInterval(() => this.draw(`, ${duration(now() - this.start)} in`), interval).unref();
  }

  clear(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.live?.clear();
  }

  private draw(elapsed = ''): void {
    const line = printable(this.describe());
    if (this.isLive) this.live?.(`… ${line}`);
    else this.stream.write(`${line}${elapsed}\n`);
  }
}
