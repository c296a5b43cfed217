import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Awaited, Deadline } from '../../rig/base/deadline.js';
import { blocked } from '../../rig/base/fault.js';
import { redactedEnd } from '../../rig/base/redact.js';
import { describeEnding } from '../../rig/model/processes.js';
import type { Host, OwnedProcess } from '../../rig/process/host.js';
import type { Command } from '../../rig/process/spawn.js';

const answerLimit = 3000;
const newsWait = 200;
const notTheApp = 'That is no fault of the app: run it again.';

/** The servers that the rig starts for one launch. Their trouble is the rig's, never the app's. */
export class Services {
  private readonly lost = new AbortController();
  /** Aborts when one of them ends. */
  readonly broken: AbortSignal = this.lost.signal;

  private readonly started: { name: string; service: OwnedProcess }[] = [];

  constructor(readonly host: Host) {}

  /** Starts a server and waits until it is ready: by default, until it has printed a line. */
  async start(
    command: Command,
    deadline: Deadline,
    isReady = async ({ output }: OwnedProcess): Promise<boolean> => output.stdout.includes('\n'),
  ): Promise<void> {
    const { host } = this;
    const name = basename(command.file);
    deadline.signal.throwIfAborted();
    const service = await host.start(command);
    await deadline.poll({ unmet: `${name} did not become ready`, status: 'blocked' }, async () => {
      if (!service.ending) return isReady(service);
      await service.drained;
      throw blocked(
        `${name} ${describeEnding(service.ending)} as it started: ${redactedEnd(service.output.stderr, 500)}`,
      );
    });
    this.started.push({ name, service });
    service.ended.then(() => this.reportEnd());
  }

  /** The first to have been started of those that have ended. The later ones may have ended because of it. */
  get firstEnded(): { name: string; service: OwnedProcess } | undefined {
    return this.started.find((one) => one.service.ending);
  }

  /** Each server needs those that were started before it, and the news of their ends comes in any order. */
  private async reportEnd(): Promise<void> {
    await sleep(newsWait, undefined, { ref: false });
    const { name, service } = this.firstEnded ?? {};
    this.lost.abort(blocked(`The rig's ${name} ${describeEnding(service?.ending ?? {})}. ${notTheApp}`));
  }

  /** Throws unless each answers its question. An app often dies of a server's end before the news of that comes. */
  async require(questions: Record<string, () => Promise<unknown>>): Promise<void> {
    for (const [name, ask] of Object.entries(questions)) {
      const silent: Awaited = { unmet: `The rig's ${name} did not answer`, status: 'blocked', seen: notTheApp };
      // A question that breaks is given the time in which the server's end is reported.
      const answered = ask().catch(() => new Promise(() => {}));
      await Deadline.within(answerLimit, this.broken, (deadline) => deadline.race(answered, silent));
    }
  }
}
