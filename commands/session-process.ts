import { type ChildProcess, fork } from 'node:child_process';
import { InvalidInput, messageOf } from '../rig/base/fault.js';
import { describeEnding, endingOfExit } from '../rig/model/processes.js';
import type { Answer } from '../rig/model/script.js';
import type { FromSession, SessionEnd, SessionReady, SessionStart, ToSession } from './session-messages.js';

/**
 * The process that runs one session. It has an event loop of its own, so nothing that the caller does can distort a
 * time. It outlives a caller that is killed, for as long as the reports and the cleanup take.
 */
export class SessionProcess {
  readonly ready: Promise<SessionReady>;
  /** Resolves once the process has gone. */
  readonly ended: Promise<SessionEnd>;
  private readonly child: ChildProcess;
  private isEnding = false;

  constructor(entry: string, start: SessionStart, signal: AbortSignal | undefined, onAnswer: (answer: Answer) => void) {
    const child = fork(entry, {
      ...{ detached: true, execArgv: [], serialization: 'advanced' },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child = child;
    let end: SessionEnd | undefined;
    this.ready = new Promise((resolve) =>
      child.on('message', (message: FromSession) => {
        if (message.type === 'finished' || message.type === 'error') {
          end = message;
          return;
        }
        this.keepCallerAlive(this.isEnding);
        if (message.type === 'ready') resolve(message);
        else onAnswer(message);
      }),
    );
    const interrupt = (): void => this.send({ type: 'interrupt' });
    this.ended = new Promise<string>((resolve) => {
      child.on('error', ({ message }) => resolve(`could not be started (${message})`));
      child.on('close', (status, by) => resolve(describeEnding(endingOfExit(status, by))));
    }).then((how) => {
      signal?.removeEventListener('abort', interrupt);
      const message = `The process that runs the session ${how}. This says nothing about the app.`;
      return end ?? { type: 'error', message, isInvalid: false };
    });
    // It was not started, which its end will say. A signal to a child without a PID could reach another process.
    if (child.pid === undefined) return;
    try {
      this.send(start);
    } catch (error) {
      child.kill('SIGKILL');
      throw error;
    }
    signal?.addEventListener('abort', interrupt);
  }

  send(message: ToSession): void {
    this.isEnding ||= message.type === 'end' || message.type === 'interrupt';
    if (message.type !== 'pause') this.keepCallerAlive(true);
    try {
      // A failure to send means that it is gone, and its end says how.
      this.child.send(message, () => {});
    } catch (error) {
      throw new InvalidInput(`This is not plain data: ${messageOf(error)}`);
    }
  }

  /** A caller that waits for nothing from the session must be free to exit. */
  private keepCallerAlive(keeps: boolean): void {
    for (const handle of [this.child, this.child.channel]) handle?.[keeps ? 'ref' : 'unref']();
  }
}
