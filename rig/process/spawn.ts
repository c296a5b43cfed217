import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, createWriteStream, openSync } from 'node:fs';
import { now } from '../base/clock.js';
import { messageOf } from '../base/fault.js';
import { type Ending, endingOfExit } from '../model/processes.js';

export interface Command {
  file: string;
  args?: readonly string[];
  /** The whole environment: nothing is inherited. */
  env: Record<string, string>;
  cwd?: string;
  /** Sends both streams to this file instead of the caller. */
  log?: string;
  /** Sends that stream to a file, at any length. */
  stdout?: string;
  /** Leaves out the variable by which the rig knows a process and its offspring as its own. */
  unmarked?: boolean;
}

export type ChildEvent =
  | { type: 'started'; pid: number; at: number }
  | { type: 'not-started'; message: string }
  | { type: 'output'; stream: 'stdout' | 'stderr'; text: string }
  | { type: 'output-cut' }
  | { type: 'ended'; ending: Ending; at: number }
  /** Both streams have closed, which a surviving child of the process can delay. */
  | { type: 'drained' };

export type Spawner = (command: Command, report: (event: ChildEvent) => void) => void;

const mostOutput = 16 * 1024 * 1024;
export const outputCutNote = '\n[apprig: further output was dropped]\n';

// Not execa: it kills no process group and does not clean up a detached child, which is all that an app needs.
/** Starts a process as the leader of a new session. Output past the limit is read and dropped. */
export const spawnHere: Spawner = ({ file, args = [], env, cwd, log, stdout }, report) => {
  const at = now();
  const refuse = (error: unknown): void => report({ type: 'not-started', message: messageOf(error) });
  let child: ChildProcess;
  let output: number | undefined;
  try {
    output = stdout === undefined ? undefined : openSync(stdout, 'w', 0o600);
    child = spawn(file, args, { env, cwd, detached: true, stdio: ['ignore', output ?? 'pipe', 'pipe'] });
    child.on('error', refuse);
  } catch (error) {
    refuse(error);
    return;
  } finally {
    if (output !== undefined) closeSync(output);
  }
  if (child.pid === undefined) return;
  report({ type: 'started', pid: child.pid, at });

  // A log that cannot be written must not take down the process that cleans up.
  const logFile = log === undefined ? undefined : createWriteStream(log, { mode: 0o600 }).on('error', () => {});
  let room = mostOutput;
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]?.setEncoding('utf8').on('data', (chunk: string) => {
      if (room < 0) return;
      const text = chunk.slice(0, room);
      room -= chunk.length;
      if (logFile) logFile.write(room < 0 ? text + outputCutNote : text);
      else report({ type: 'output', stream, text });
      if (room < 0) report({ type: 'output-cut' });
    });
  }
  child.on('exit', (status, signal) => report({ type: 'ended', at: now(), ending: endingOfExit(status, signal) }));
  child.on('close', () => {
    if (logFile) logFile.end(() => report({ type: 'drained' }));
    else report({ type: 'drained' });
  });
};
