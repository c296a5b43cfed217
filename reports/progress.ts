import type { createLogUpdate } from 'log-update';
import { now } from '../rig/base/clock.js';
import { duration } from '../rig/base/words.js';
import type { PassRecord } from '../rig/model/scenarios-file.js';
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

/** Live lines on a terminal. Elsewhere, plain lines and a heartbeat, so that CI never takes a long step for a hang. */
export class Progress {
  private readonly isLive: boolean;
  private live?: ReturnType<typeof createLogUpdate>;
  private readonly start = now();
  private timer?: NodeJS.Timeout;
  private describe = (): string[] => [];

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.isLive = stream.isTTY && !process.env.CI;
    // Slow to load, and of no use in a pipe.
    if (this.isLive)
      import('log-update').then(({ createLogUpdate }) => {
        this.live = createLogUpdate(stream, { showCursor: true });
      });
  }

  /** Shows what `describe` says from now on. Where lines are not live, only `news` comes before the next heartbeat. */
  show(describe: () => string[], news?: string): void {
    this.describe = describe;
    if (this.isLive) this.draw();
    else if (news) this.stream.write(`${printable(news)}\n`);
    const interval = this.isLive ? redrawInterval : heartbeatInterval;
    this.timer ??= setInterval(() => this.draw(), interval).unref();
  }

  clear(): void {
    clearInterval(this.timer);
    this.timer = undefined;
    this.live?.clear();
  }

  private draw(): void {
    const lines = this.describe().map(printable);
    if (this.isLive) this.live?.(lines.map((line) => `… ${line}`).join('\n'));
    else for (const line of lines) this.stream.write(`${line}, ${duration(now() - this.start)} in\n`);
  }
}
