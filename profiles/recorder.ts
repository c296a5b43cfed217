import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Awaited, Deadline } from '../rig/base/deadline.js';
import { asFault, errorCode, Fault, failed, messageOf } from '../rig/base/fault.js';
import { redactedEnd } from '../rig/base/redact.js';
import { size } from '../rig/base/words.js';
import type { ProfilerSettings } from '../rig/model/plan.js';
import { describeEnding, type Ending } from '../rig/model/processes.js';
import type { Findings, Job, Recording } from '../rig/ports/instruments.js';
import { replaceFile } from '../rig/process/files.js';
import type { OwnedProcess } from '../rig/process/host.js';
import type { Command } from '../rig/process/spawn.js';

const watchInterval = 250;

/** What differs between one recording tool and another. */
export interface RecorderTool {
  name: string;
  command: Command;
  isReady(): Promise<boolean>;
  /** The files and folders that count towards the disk budget. */
  files(process: OwnedProcess): Promise<string[]>;
  /** The trouble that its output shows so far. */
  troubleIn(output: string): Fault | undefined;
  /** A few words on what a stuck recorder is doing. It has a deadline of its own. */
  sampleStack?(pid: number): Promise<string>;
  /** Judges how it ended once it was told to stop, and reads what it saved. */
  read(ending: Ending, output: string): Promise<Findings>;
}

async function bytesIn(path: string): Promise<number> {
  try {
    const stats = await lstat(path);
    const inner = stats.isDirectory()
      ? await Promise.all((await readdir(path)).map((name) => bytesIn(join(path, name))))
      : [];
    return inner.reduce((sum, bytes) => sum + bytes, stats.size);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return 0;
    throw error;
  }
}

export class EndedEarly extends Fault {
  constructor(
    tool: string,
    readonly ending: Ending,
    lastWords: string,
  ) {
    super(
      'failed',
      `${tool} ${describeEnding(ending)} before it was told to stop. ${redactedEnd(lastWords, 300)}`.trim(),
    );
  }
}

/** A recording process: started under a deadline, watched while it runs, and stopped with one SIGINT. */
export class Recorder implements Recording {
  private readonly breaker = new AbortController();
  readonly broken: AbortSignal = this.breaker.signal;
  private state: 'recording' | 'saving' | 'over' = 'recording';

  private constructor(
    private readonly tool: RecorderTool,
    private readonly process: OwnedProcess,
    private readonly settings: ProfilerSettings,
    private readonly job: Job,
  ) {}

  static async start(tool: RecorderTool, settings: ProfilerSettings, job: Job): Promise<Recorder> {
    const recorder = new Recorder(tool, await job.host.start(tool.command), settings, job);
    const watching = recorder.watch().catch((error: unknown) => recorder.breaker.abort(asFault(error)));
    job.host.journal.defer(async () => {
      recorder.state = 'over';
      await watching;
      replaceFile(job.privateFile('recorder', 'log'), recorder.output, 0o600);
    });
    await recorder.await(settings.deadlines.start, 'start recording', (deadline, awaited) =>
      deadline.poll(awaited, tool.isReady),
    );
    return recorder;
  }

  private get output(): string {
    const { stdout, stderr } = this.process.output;
    return `${stdout}\n${stderr}`;
  }

  async finish(): Promise<Findings> {
    // It may have ended since the watch last looked.
    await this.inspect();
    this.state = 'saving';
    await this.process.signal('SIGINT');
    const ending = await this.await(this.settings.deadlines.save, 'save its recording', async (deadline, awaited) => {
      const ended = await deadline.race(this.process.ended, awaited);
      await this.process.stop();
      await deadline.race(this.process.drained);
      return ended;
    });
    await this.inspect();
    this.state = 'over';
    return this.tool.read(ending, this.output);
  }

  private async await<T>(
    limit: number,
    what: string,
    wait: (deadline: Deadline, awaited: Awaited) => Promise<T>,
  ): Promise<T> {
    const signal = AbortSignal.any([this.job.signal, this.broken]);
    const { name, sampleStack } = this.tool;
    try {
      return await Deadline.within(limit, signal, (deadline) => wait(deadline, { unmet: `${name} did not ${what}` }));
    } catch (error) {
      if (signal.aborted) throw signal.reason;
      if (asFault(error).status === 'blocked') throw error;
      const stack = await sampleStack?.(this.process.pid).catch(
        (trouble: unknown) => `Its stack could not be sampled: ${messageOf(trouble)}`,
      );
      throw failed([messageOf(error), 'The recorder hung, not the app.', stack].filter(Boolean).join(' '));
    }
  }

  private async watch(): Promise<void> {
    while (this.state !== 'over') {
      await this.inspect();
      await sleep(watchInterval);
    }
  }

  private async inspect(): Promise<void> {
    const { tool, process, settings } = this;
    const early = this.state === 'recording' && process.ending;
    // Its last words may come after its end.
    if (early) await Promise.race([process.drained, sleep(watchInterval)]);
    const sizes = await Promise.all((await tool.files(process)).map(bytesIn));
    const trouble = tool.troubleIn(this.output);
    if (trouble) throw trouble;
    if (early) throw new EndedEarly(tool.name, early, process.output.stderr);
    const used = sizes.reduce((sum, bytes) => sum + bytes, 0);
    if (used > settings.disk)
      throw failed(
        `The recording reached ${size(used)}, over its disk budget of ${size(settings.disk)}. Record fewer cycles.`,
      );
  }
}
