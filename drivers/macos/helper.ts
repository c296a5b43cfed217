import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { blocked, Fault, Unanswered } from '../../rig/base/fault.js';
import { redact } from '../../rig/base/redact.js';
import { duration } from '../../rig/base/words.js';
import { describeEnding, endingOfExit } from '../../rig/model/processes.js';
import { Unreadable } from '../../rig/ports/accessibility.js';
import { Covered } from '../../rig/ports/input.js';
import type { Requests } from './native/requests.js';
import type { NativeReply, NativeRequest } from './native/serve.js';

const longestSilence = 20_000;
const exitWait = 1000;

export type Ask = <Name extends keyof Requests>(
  name: Name,
  ...values: Parameters<Requests[Name]>
) => Promise<ReturnType<Requests[Name]>>;

/** The helper's process knows no secrets, so what it has quoted is redacted here. */
const withSafeQuotes = (message: string): string => message.replace(/"(?:[^"\\]|\\.)*"/g, (quoted) => redact(quoted));

/** A child process that makes C calls, one at a time. If it crashes or hangs, its callers are blocked. */
export class NativeHelper {
  /** Set once it can answer no more. */
  lost?: Fault;
  readonly child: ChildProcess;
  /** It answers in the order of the requests. */
  private readonly waiting: { name: string; resolve(result: unknown): void; reject(error: Error): void }[] = [];
  private readonly exited: Promise<void>;
  private readonly silence: NodeJS.Timeout;
  private readonly awaitingAnswer: (() => void)[] = [];

  constructor(entry: string, env: Record<string, string>) {
    // Not execa, which makes each call a quarter slower.
    this.child = fork(entry, { detached: true, env, execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    this.silence = setTimeout(
      () => this.waiting.length > 0 && this.lose(`did not answer for ${duration(longestSilence)}`),
      longestSilence,
    ).unref();
    this.child.on('message', (reply: NativeReply) => this.deliver(reply));
    this.child.on('error', ({ message }) => this.lose(`could not be reached (${message})`));
    this.exited = new Promise((resolve) => {
      this.child.on('exit', (status, signal) => {
        this.lose(describeEnding(endingOfExit(status, signal)));
        resolve();
      });
    });
  }

  readonly ask: Ask = (name, ...values) =>
    new Promise((resolve, reject) => {
      if (this.lost) throw this.lost;
      if (this.waiting.length === 0) this.silence.refresh();
      this.waiting.push({ name, resolve, reject });
      // A failure to send means that it is gone, and its exit says how.
      this.child.send({ name, values } satisfies NativeRequest, () => {});
    });

  /** Waits out the call that it is making, and throws if it is lost. A call that waits for a frozen app does return. */
  async requireAnswer(): Promise<void> {
    if (this.waiting.length > 0) await new Promise<void>((done) => this.awaitingAnswer.push(done));
    if (this.lost) throw this.lost;
  }

  async close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await Promise.race([this.exited, sleep(exitWait, undefined, { ref: false })]);
    this.lose('was closed');
  }

  private deliver(reply: NativeReply): void {
    const caller = this.waiting.shift();
    this.silence.refresh();
    for (const done of this.awaitingAnswer.splice(0)) done();
    if (!('problem' in reply)) caller?.resolve(reply.result);
    else if (reply.problem === 'unreadable') caller?.reject(new Unreadable(reply.message, 'blocked'));
    else if (reply.problem === 'unanswered') caller?.reject(new Unanswered(withSafeQuotes(reply.message)));
    else caller?.reject(new (reply.isCovered ? Covered : Fault)(reply.problem, withSafeQuotes(reply.message)));
  }

  private lose(how: string): void {
    const [current] = this.waiting;
    this.lost ??= blocked(
      `The rig's native helper ${how}${current ? ` during "${current.name}"` : ''}. This is the rig's fault, not the app's. Run again, and if it recurs, report it with the results of "apprig selftest".`,
    );
    for (const { reject } of this.waiting.splice(0)) reject(this.lost);
    for (const done of this.awaitingAnswer.splice(0)) done();
    clearTimeout(this.silence);
    this.child.kill('SIGKILL');
  }
}
