// What every pass holds an app to, although no step asks. A healthy app gets no verdict from here.

import { duration, listed } from '../base/words.js';
import { describeEnding, type Ending } from '../model/processes.js';
import type { Verdict } from '../model/result.js';
import { fault, notMeasured, undecided, warning } from './verdict.js';

export const healthChecks = {
  hang: 'responsiveness',
  exit: 'exit',
  helper: 'helper processes',
  services: 'system services',
  uncaught: 'uncaught errors',
  logged: 'logged errors',
  mainWindow: 'main window',
  splash: 'splash screen',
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

export const exitedAfterSteps = (): Verdict => ({
  ...fault(
    healthChecks.exit,
    'The app exited by itself after the last step, with status 0.\nIf that step is meant to end it, add "exits: true".',
  ),
  code: 'exit',
});

/** A program that handles SIGTERM may pass it on as its status, plain or as a shell would. */
const statusesOnTerm = [0, 15, 143];

/** Nothing says how an app must take SIGTERM, so neither of these is a fault. */
export function judgeTermination({ status = 0 }: Ending, killedAfter: number | undefined): Verdict[] {
  const advice = 'To hold it to a clean exit, quit it in a step with "exits: true".';
  const how =
    killedAfter === undefined
      ? !statusesOnTerm.includes(status) && `exited with status ${status} when the rig sent it SIGTERM`
      : `still ran ${duration(killedAfter)} after the rig had sent it SIGTERM, and was killed`;
  return how ? [warning(healthChecks.exit, `The app ${how}. ${advice}`)] : [];
}

export const outlivedWindows = (waited: number): Verdict =>
  warning(
    healthChecks.exit,
    `The app still ran ${duration(waited)} after its last window had closed, so the rig ended it. If it must end by itself, add "exits: true".`,
  );

export const unknownEnding = ({ isLaunchers }: Ending, isAsked: boolean): Verdict =>
  undecided(
    healthChecks.exit,
    isAsked,
    `whether the app quits without a crash or an error. ${isLaunchers ? 'Only its launcher script was told how it ended: start the app with "exec" there.' : 'The system did not say how it ended.'}`,
  );

export const helpersCrashed = (crashes: readonly { name: string; cause?: string }[]): Verdict => ({
  name: healthChecks.helper,
  status: 'failed',
  reason: `A helper process crashed: ${listed([...new Set(crashes.map(({ name, cause }) => (cause ? `${name} with ${cause}` : name)))], 5)}.`,
});

interface HelperEnd {
  name: string;
  ending: Ending;
}

const describeEnds = (ends: readonly HelperEnd[]): string =>
  listed([...new Set(ends.map(({ name, ending }) => `${name} ${describeEnding(ending)}`))], 5);

export const helpersFailed = (ends: readonly HelperEnd[]): Verdict =>
  fault(
    healthChecks.helper,
    `A helper process that ran since the launch gave up while the app went on: ${describeEnds(ends)}.`,
  );

export const helpersEndedOddly = (ends: readonly HelperEnd[]): Verdict =>
  warning(
    healthChecks.helper,
    `A helper process ended while the app went on: ${describeEnds(ends)}. The app may have meant that.`,
  );

export const helpersVanished = (ends: readonly HelperEnd[]): Verdict =>
  notMeasured(
    healthChecks.helper,
    `whether a helper process crashed. It ended while the app ran, and the system did not say how: ${listed([...new Set(ends.map(({ name }) => name))], 5)}.`,
  );

export const unknownServices = (doubt: string, isAsked: boolean): Verdict =>
  undecided(healthChecks.services, isAsked, `the services that the system runs for the app. ${doubt}`);

export const pageHangs = (window: string, waited: number): Verdict => ({
  ...fault(
    healthChecks.hang,
    `The app hangs: the process that draws the page in ${window} did not answer within ${duration(waited)}.`,
  ),
  code: 'hang',
});

export const pageNotAsked = (why: string): Verdict => notMeasured(healthChecks.hang, `whether a page hangs. ${why}`);

export const unknownFocus = (): Verdict =>
  notMeasured('focus', 'whether another app took the focus. The app did not say who has it.');

export const cannotBePinged = (): Verdict =>
  notMeasured(healthChecks.hang, 'whether the app hangs. It offers no way to ask its main loop.');
