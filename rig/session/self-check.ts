// Before a failure is charged to the app, the rig asks whether it could have seen a success.

import { inTime } from '../base/deadline.js';
import { type Fault, messageOf } from '../base/fault.js';
import type { Scene } from '../ui/scene.js';
import { troubleWithFrames, troubleWithTree } from '../ui/second-look.js';
import type { Seen } from '../ui/seen.js';
import { ownPartOf } from '../ui/title-bar.js';
import type { RunningApp } from './running-app.js';

const checkLimit = 15_000;
/** An input that opens a menu has no effect of its own, and its loss shows only as the next step looks for its target. */
const ofLostInput: Fault['code'][] = ['no-effect', 'unmet', 'no-target', 'precondition'];

async function troubleWithFirstFrame(scene: Scene): Promise<string | undefined> {
  const window = scene.lastListed.at(-1);
  return window && troubleWithFrames(scene, window, await ownPartOf(scene.driver, window));
}

async function firstTrouble({ code }: Fault, { screen, scene }: RunningApp, seen: Seen): Promise<string | undefined> {
  const { driver } = scene;
  const mayBeOfInput = ofLostInput.includes(code);
  return (
    (await driver.selfCheck?.('tree')) ??
    (mayBeOfInput ? ((await driver.selfCheck?.('input')) ?? (await troubleWithTree(scene, seen))) : undefined) ??
    ((await screen?.frames.recheck()) ? screen?.frames.trouble : undefined) ??
    (code === 'not-drawn' ? troubleWithFirstFrame(scene) : undefined)
  );
}

/** What does not work on this host, with the remedy. A check that cannot be made shows nothing to work. */
export const troubleOfHost = (fault: Fault, app: RunningApp, seen: Seen): Promise<string | undefined> =>
  inTime(checkLimit, 'The rig could not check that it sees and reaches the app', firstTrouble(fault, app, seen)).catch(
    messageOf,
  );
