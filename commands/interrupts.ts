import { constants } from 'node:os';
import { exitCodes, type Outcome } from './outcome.js';

let first: { at: number; exitCode: number } | undefined;

/** The first signal ends the work in good order. A second leaves at once, and the watchdog cleans up. */
export function listenForInterrupts(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      // Sooner than that it is the same Ctrl-C, passed on by npm as well as by the terminal.
      if (first && performance.now() - first.at > 250) process.exit(first.exitCode);
      first ??= { at: performance.now(), exitCode: 128 + constants.signals[name] };
      controller.abort(new Error(`interrupted by ${name}`));
    });
  }
  return controller.signal;
}

/** For work that a signal has ended, that is 130 or 143. */
export const exitCodeFor = (status: Outcome['status']): number =>
  status === 'running' || status === 'interrupted' ? (first?.exitCode ?? exitCodes.failed) : exitCodes[status];
