import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { now, sleep } from '../../../rig/base/clock.js';
import { blocked, type Fault, messageOf } from '../../../rig/base/fault.js';
import { redactedEnd } from '../../../rig/base/redact.js';
import { duration } from '../../../rig/base/words.js';
import { intersect, type Rect, sameRect } from '../../../rig/model/geometry.js';
import type { Patch } from '../../../rig/model/image.js';
import { describeEnding, endingOfExit } from '../../../rig/model/processes.js';
import type { Frames } from '../../../rig/ports/frames.js';
import { type Message, messagesIn, type RecordedFrame } from './messages.js';
import { type FrameWindow, OwnPixels } from './own-pixels.js';

const longestSilence = 15_000;
/** A stream that works gives its first frame sooner. */
const firstFrameLimit = 4000;
/** What an app has drawn is composited, displayed and delivered within this many periods. */
const periodsInFlight = 3;
/** A display time may be that of a refresh that is still to come, but by no more than this. */
const longestLead = 100;
const wrongClock = "The times of frames are not on the rig's clock. Use a build of Node for this Mac's own processor.";

type RecognisedWindow = FrameWindow & { number: number };

/** Says which windows may be seen in the frames. */
export interface WindowFilter {
  isOfApp(pid: number): Promise<boolean>;
  isPrivate(windowNumber: number): Promise<boolean>;
}

/** The process that records the screen for one launch. If it crashes or hangs, its callers are blocked. */
export class Recorder implements Frames {
  /** This and the period are known after the first `answer`. */
  screen: Rect = { x: 0, y: 0, width: 0, height: 0 };
  period = 1000 / 60;
  readonly remedy =
    'Keep the display awake, quit other apps that record the screen, and restart the Mac if this recurs. A virtual machine may give no frames.';
  readonly child: ChildProcessWithoutNullStreams;
  /** How many frames have come, and how many of them have changed the app's windows. */
  private readonly counts = { all: 0, own: 0 };
  private listener?: (patch: Patch) => void;
  private pixels?: OwnPixels;
  private lost?: Fault;
  private lastAt = now();
  private readonly owners = new Map<number, boolean>();
  private windows: RecognisedWindow[] = [];
  private readonly waiting: { askedAt: number; resolve(): void; reject(fault: Fault): void }[] = [];

  constructor(
    executable: string,
    env: Record<string, string>,
    private readonly filter: WindowFilter,
  ) {
    this.child = spawn(executable, { detached: true, env });
    let complaint = '';
    this.child.stderr.setEncoding('utf8').on('data', (text: string) => {
      complaint = (complaint + text).slice(-5000);
    });
    // A failure to write means that it is gone, and its exit says how.
    this.child.stdin.on('error', () => {});
    this.child.on('error', ({ message }) => this.lose(`The frame recorder could not start: ${message}.`));
    this.child.on('close', (status, signal) => {
      const ending = describeEnding(endingOfExit(status, signal));
      this.lose((status === 1 && redactedEnd(complaint, 500)) || `The frame recorder ${ending}. Run "apprig doctor".`);
    });
    this.read().catch((error: unknown) => this.lose(messageOf(error)));
  }

  listen(listener: (patch: Patch) => void): void {
    this.listener = listener;
  }

  async flush(): Promise<void> {
    await this.drain();
    if (this.pixels?.hasLingeringMasks) await this.drain();
  }

  async restart(): Promise<boolean | undefined> {
    const { all, own } = this.counts;
    // A first frame has the time at which the screen last changed.
    this.lastAt = now();
    this.child.stdin.write('restart\n');
    return (await this.hasMoreFramesThan(all)) ? this.counts.own > own : undefined;
  }

  /** Waits for one. The recorder's own thread answers even if the stream is silent. */
  async hasMoreFramesThan(count: number): Promise<boolean> {
    for (const start = now(); this.counts.all === count && now() - start < firstFrameLimit; ) await this.drain();
    return this.counts.all > count;
  }

  /** Resolves once the stream has started, and all that macOS has delivered has been handed over. */
  answer(): Promise<void> {
    if (this.lost) return Promise.reject(this.lost);
    const giveUp = (): void =>
      this.lose(
        `The frame recorder did not answer for ${duration(longestSilence)}. See whether macOS is asking to allow it.`,
      );
    const silence = setTimeout(giveUp, longestSilence).unref();
    return new Promise<void>((resolve, reject) => {
      this.waiting.push({ askedAt: now(), resolve, reject });
      this.child.stdin.write('flush\n');
    }).finally(() => clearTimeout(silence));
  }

  close(): void {
    this.lose('The frame recorder was closed.');
  }

  private async drain(): Promise<void> {
    const drawnBy = now();
    await sleep(periodsInFlight * this.period);
    await this.answer();
    this.handOver(this.pixels?.unmask(drawnBy, this.lastAt));
  }

  /** Reads on while a frame waits for its windows to be recognised, since a recorder that cannot write drops frames. */
  private async read(): Promise<void> {
    let taken = Promise.resolve();
    for await (const message of messagesIn(this.child.stdout))
      taken = taken.then(() => this.take(message)).catch((error: unknown) => this.lose(messageOf(error)));
  }

  private async take(message: Message): Promise<void> {
    if (this.lost) return;
    if (message.kind === 'frame') return this.takeFrame(message);
    if (message.kind === 'ready') {
      this.screen = message.screen;
      this.pixels = new OwnPixels(message.screen);
      // A faster display changes its rate at will, so 60 frames a second are steady there too.
      this.period = 1000 / Math.min(60, message.refreshRate || 60);
      return;
    }
    const askedAt = this.waiting[0]?.askedAt ?? Number.NaN;
    if (!(message.at >= askedAt - 1 && message.at <= now() + 1)) throw blocked(wrongClock);
    this.waiting.shift()?.resolve();
  }

  private async takeFrame(frame: RecordedFrame): Promise<void> {
    const lead = frame.at - now();
    if (lead > longestLead) throw blocked(wrongClock);
    // Nothing may count as drawn before it is.
    if (lead > 0) await sleep(Math.ceil(lead));
    for (const { pid } of frame.windows) if (!this.owners.has(pid)) await this.meet(pid);
    this.windows = await Promise.all(frame.windows.map((window) => this.recognise(window)));
    this.lastAt = Math.max(this.lastAt, frame.at);
    this.handOver(this.pixels?.patchesOf({ at: this.lastAt, windows: this.windows, changes: frame.changes }, now()));
    this.handOver(this.pixels?.unmask(this.lastAt - periodsInFlight * this.period, this.lastAt));
    const isOwnChange = (change: Rect): boolean =>
      this.windows.some(({ isOwn, rect }) => isOwn && intersect(rect, change));
    this.counts.all += 1;
    if (frame.changes.some(isOwnChange)) this.counts.own += 1;
    // No later frame may come to lift them. The next caller is told if the recorder is lost.
    if (this.pixels?.hasLingeringMasks) this.drain().catch(() => {});
  }

  private async recognise({ pid, number, rect }: RecordedFrame['windows'][number]): Promise<RecognisedWindow> {
    const isOwn = this.owners.get(pid) === true;
    // One that was too small to be recognised may have grown.
    const known = this.windows.find((one) => one.number === number && (!one.isPrivate || sameRect(one.rect, rect)));
    const isPrivate = isOwn && (known?.isPrivate ?? (await this.filter.isPrivate(number)));
    return { number, rect, isOwn, isPrivate };
  }

  /** There is none before the app has a window, and the listener is there before the app starts. */
  private handOver(patches: readonly Patch[] = []): void {
    for (const patch of patches) this.listener?.(patch);
  }

  private async meet(pid: number): Promise<void> {
    const isOwn = await this.filter.isOfApp(pid);
    this.owners.set(pid, isOwn);
    if (!isOwn) this.child.stdin.write(`exclude ${pid}\n`);
  }

  private lose(reason: string): void {
    this.lost ??= blocked(reason);
    for (const { reject } of this.waiting.splice(0)) reject(this.lost);
    this.child.kill('SIGKILL');
  }
}
