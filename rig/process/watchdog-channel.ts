import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../base/clock.js';
import { blocked, Fault } from '../base/fault.js';
import { describeEnding, type Ending, endingOfExit, type ProcessIdentity } from '../model/processes.js';
import type { ChildEvent, Spawner } from './spawn.js';
import type { LiveHeap } from './system.js';
import type { Question, WatchdogMessage, WatchdogRequest } from './watchdog.js';

/** How many seconds the watchdog may be silent, by what it is doing. */
const longestSilence = { start: 30, answer: 10, 'read the heap': 120, finish: 30 };
const killWait = 5000;
const mostOrphansRemembered = 1000;

interface Caller {
  question: Question;
  resolve(heap: LiveHeap | undefined): void;
  reject(fault: Fault): void;
}

/** The rig's end of the channel to its watchdog. No wait here outlasts a watchdog that has died or stopped. */
export class WatchdogChannel {
  private readonly loss = new AbortController();
  /** Aborts if the watchdog dies or falls silent. */
  readonly lost: AbortSignal = this.loss.signal;
  private readonly child: ChildProcess;
  private readonly exited: Promise<void>;
  private readonly listeners = new Map<number, (event: ChildEvent) => void>();
  private readonly callers = new Map<number, Caller>();
  private readonly orphans = new Map<number, Ending>();
  private readonly heartbeat = setInterval(() => this.beat(), 1000).unref();
  private task: keyof typeof longestSilence = 'start';
  private silentSeconds = 0;
  private requests = 0;

  constructor(entry: string, journalFile: string) {
    // Not execa, which takes 45 ms to load and makes each message slower.
    this.child = fork(entry, [journalFile], {
      detached: true,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child.on('message', (message: WatchdogMessage) => this.deliver(message));
    this.exited = new Promise((done) => {
      this.child.on('error', ({ message }) => {
        this.lose(`could not be reached (${message})`);
        done();
      });
      this.child.on('exit', (status, signal) => {
        if (this.task !== 'finish' || status !== 0) this.lose(describeEnding(endingOfExit(status, signal)));
        done();
      });
    });
  }

  /** Only while it runs. */
  get pid(): number | undefined {
    return this.child.exitCode === null && this.child.signalCode === null ? this.child.pid : undefined;
  }

  get status(): number | null {
    return this.child.exitCode;
  }

  /** Throws unless the watchdog has started and still answers. */
  async requireAnswer(): Promise<void> {
    await this.ask({ ping: true });
    if (this.task === 'start') this.task = 'answer';
  }

  endingOf(pid: number): Ending | undefined {
    return this.orphans.get(pid);
  }

  readonly spawn: Spawner = (command, report) => {
    this.listeners.set(this.send({ command }), report);
  };

  async readHeap(heapOf: ProcessIdentity): Promise<LiveHeap> {
    // It cannot answer while it reads, so one that has stopped is found out first.
    await this.requireAnswer();
    return (await this.ask({ heapOf })) as LiveHeap;
  }

  /** Lets the watchdog replay what is left of the journal, and throws unless it then ends well. */
  async finish(): Promise<void> {
    await this.requireAnswer();
    this.task = 'finish';
    if (this.child.connected) this.child.disconnect();
    await Promise.race([this.exited, once(this.lost, 'abort')]);
    this.lost.throwIfAborted();
  }

  /** Does nothing to a watchdog that has ended. Node signals only a child that it has not collected, so the PID is still its. */
  async kill(): Promise<void> {
    clearInterval(this.heartbeat);
    this.child.kill('SIGKILL');
    // One that is stuck in the kernel ends when it can.
    await Promise.race([this.exited, sleep(killWait, undefined, { ref: false })]);
    if (this.child.connected) this.child.disconnect();
    this.child.unref();
  }

  private ask(question: Question): Promise<LiveHeap | undefined> {
    return new Promise((resolve, reject) => this.callers.set(this.send(question), { question, resolve, reject }));
  }

  /** Gives the id that the answers will have. */
  private send(request: WatchdogRequest): number {
    this.lost.throwIfAborted();
    const id = ++this.requests;
    // A failure to send means that it is gone, and its exit says how.
    this.child.send({ id, ...request }, () => {});
    return id;
  }

  private deliver(message: WatchdogMessage): void {
    this.silentSeconds = 0;
    if ('event' in message) {
      this.listeners.get(message.id)?.(message.event);
      if (message.event.type === 'drained' || message.event.type === 'not-started') this.listeners.delete(message.id);
    } else if ('orphan' in message) {
      if (this.orphans.size >= mostOrphansRemembered) this.orphans.clear();
      this.orphans.set(message.orphan, message.ending);
    } else {
      const caller = this.callers.get(message.id);
      this.callers.delete(message.id);
      if ('reason' in message) caller?.reject(new Fault(message.status, message.reason));
      else caller?.resolve(message.heap);
    }
  }

  /** Beats are counted instead of time, so that a rig which was itself suspended does not blame the watchdog. */
  private beat(): void {
    const isReading = [...this.callers.values()].some(({ question }) => 'heapOf' in question);
    const task = isReading ? 'read the heap' : this.task;
    this.silentSeconds += 1;
    if (this.silentSeconds > longestSilence[task]) this.lose(`did not ${task} within ${longestSilence[task]} s`);
    else if (task === 'answer') this.send({ ping: true });
  }

  private lose(how: string): void {
    clearInterval(this.heartbeat);
    const remedy =
      this.task === 'start'
        ? 'See that this host can start more processes, or install apprig again.'
        : 'See whether something on this host stops or kills processes, as a lack of memory does, and run again.';
    this.loss.abort(blocked(`The rig's watchdog ${how}. This says nothing about the app. ${remedy}`));
    for (const { reject } of this.callers.values()) reject(this.lost.reason);
    // Nobody is left to say how its children end, and nothing may wait for that.
    for (const report of this.listeners.values()) {
      report({ type: 'not-started', message: this.lost.reason.message });
      report({ type: 'ended', ending: {}, at: now() });
      report({ type: 'drained' });
    }
    this.listeners.clear();
  }
}
