// Before a failure is charged to the app, the rig asks whether it could have seen a success.

import { inTime } from '../base/deadline.js';
import { type Fault, messageOf } from '../base/fault.js';
import type { RunningApp } from './running-app.js';

const checkLimit = 15_000;
/** An input that opens a menu has no effect of its own, and its loss shows only as the next step looks for its target. */
const ofLostInput: Fault['code'][] = ['no-effect', 'unmet', 'no-target', 'precondition'];

async function firstTrouble({ code }: Fault, { screen, scene: { driver } }: RunningApp): Promise<string | undefined> {
  const mayBeOfInput = ofLostInput.includes(code);
  return (
    (await driver.selfCheck?.('tree')) ??
    (mayBeOfInput ? await driver.selfCheck?.('input') : undefined) ??
    ((await screen?.frames.recheck()) ? screen?.frames.trouble : undefined)
  );
}

/** What does not work on this host, with the remedy. A check that cannot be made shows nothing to work. */
export const troubleOfHost = (fault: Fault, app: RunningApp): Promise<string | undefined> =>
  inTime(checkLimit, 'The rig could not check that it sees and reaches the app', firstTrouble(fault, app)).catch(
    messageOf,
  );
