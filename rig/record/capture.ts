// Listens to a person and looks at the app side by side. What the two mean is worked out afterwards.

import { sleep } from '../base/clock.js';
import { inTime, pollFor } from '../base/deadline.js';
import { asFault, blocked, type Fault } from '../base/fault.js';
import { viewsAtRest } from '../explore/explore.js';
import type { Session } from '../session/session.js';
import type { Recording } from './recording.js';
import { RecordingLog } from './recording-log.js';

/** Long enough to see a clock tick before any input could be taken for its cause. */
const quietStart = 1200;
const endInterval = 20;
const lastEffectTime = 300;
const firstLookLimit = 60_000;
const endLimit = 5000;

export interface Captured extends Recording {
  /** What ended it, other than the person or a clean exit. */
  trouble?: Fault;
}

/** Records until `stop` aborts, or the app or its display is gone. Whichever it is, it gives what it has. */
export async function capture(session: Session, stop: AbortSignal, onListening: () => void): Promise<Captured> {
  const app = session.launched;
  const { driver } = app.scene;
  if (!driver.listen) throw blocked('This platform gives no way to listen to input.');
  const log = new RecordingLog(driver);
  const { events, snapshots } = log;
  await viewsAtRest(session);
  const hasLooked = (): Promise<boolean> => log.look().then(() => snapshots.length > 0);
  await pollFor(firstLookLimit, "The app's windows could not be read", hasLooked, session.signal);
  const listening = await driver.listen((event) => log.hear(event));
  app.mayEnd = true;
  const broken = AbortSignal.any([session.signal, listening.broken]);
  const announcement = setTimeout(onListening, quietStart);
  let [isOver, failure]: [boolean, unknown] = [false, undefined];
  const looking = (async () => {
    for (; !isOver; await log.pause()) await log.look();
    if (!app.end && !broken.aborted) await log.look();
  })().catch((error: unknown) => {
    failure = error;
  });
  // A look at an app that hangs may take long, and must not hold up the end.
  while (!stop.aborted && !broken.aborted && !app.end && !failure) await sleep(endInterval);
  clearTimeout(announcement);
  const endedBy = broken.reason ?? failure;
  await inTime(endLimit, 'The listener did not stop', listening.stop()).catch(() => {});
  await sleep(lastEffectTime);
  isOver = true;
  await inTime(endLimit, 'The app did not answer', looking).catch(() => {});

  // An app dies when its display is closed, and a look breaks when the app has ended.
  const lostService = await app.launch.requireServices?.().catch((error: unknown) => error);
  const cause =
    lostService ?? (await app.require().catch((error: unknown) => error)) ?? (app.end ? undefined : endedBy);
  // Windows that went with the app were not closed by an input.
  const kept = app.end || cause ? 1 + snapshots.findLastIndex(({ windows }) => windows.length > 0) : snapshots.length;
  return {
    ...{ events, snapshots: snapshots.slice(0, Math.max(1, kept)), home: session.workspace.home },
    hasExited: app.end !== undefined && !cause,
    trouble: cause && !app.launch.isDisplayClosed?.() ? asFault(cause) : undefined,
  };
}
