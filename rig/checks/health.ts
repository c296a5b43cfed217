// What every pass holds an app to, although no step asks. A healthy app gets no verdict from here.

import { duration, listed } from '../base/words.js';
import type { Ending } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import { notMeasured, warning } from './verdict.js';

export const healthChecks = {
  hang: 'responsiveness',
  exit: 'exit',
  helper: 'helper processes',
  services: 'system services',
  alert: 'alerts',
  window: 'unexpected windows',
} as const;

/** The signals that a fault raises. The rig's own TERM and KILL are none of them. */
export const isCrash = ({ signal = '' }: Ending): boolean => /^SIG(SEGV|ABRT|BUS|ILL|TRAP|FPE|SYS)$/.test(signal);

export const crashedOnQuitting = (cause: string | undefined, wasSignalled: boolean): Verdict => ({
  name: healthChecks.exit,
  status: 'failed',
  code: 'crash',
  reason: `The app crashed${cause ? ` with ${cause}` : ''} as it quit${wasSignalled ? ', after the rig had sent it SIGTERM' : ''}.`,
});

export const exitedAfterSteps = (): Verdict =>
  warning(healthChecks.exit, 'The app exited by itself after the last step, with status 0.');

export const outlivedWindows = (waited: number): Verdict =>
  warning(
    healthChecks.exit,
    `The app still ran ${duration(waited)} after its last window had closed, so the rig ended it. If it must end by itself, add "exits: true".`,
  );

export const unknownEnding = (): Verdict =>
  notMeasured(healthChecks.exit, 'whether the app quits without a crash. The system did not say how it ended.');

export const helpersCrashed = (crashes: readonly { name: string; cause?: string }[]): Verdict => ({
  name: healthChecks.helper,
  status: 'failed',
  reason: `A helper process crashed: ${listed([...new Set(crashes.map(({ name, cause }) => (cause ? `${name} with ${cause}` : name)))], 5)}.`,
});

export const helpersVanished = (names: readonly string[]): Verdict =>
  warning(
    healthChecks.helper,
    `A helper process ended while the app ran, and the system did not say how: ${listed([...new Set(names)], 5)}. It may have crashed.`,
  );

export const unknownServices = (doubt: string): Verdict =>
  notMeasured(healthChecks.services, `the services that the system runs for the app. ${doubt}`);

export const unknownFocus = (): Verdict =>
  notMeasured('focus', 'whether another app took the focus. The app did not say who has it.');

export const cannotBePinged = (): Verdict =>
  notMeasured(healthChecks.hang, 'whether the app hangs. It offers no way to ask its main loop.');
