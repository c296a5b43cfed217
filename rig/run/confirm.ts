import { Deadline } from '../base/deadline.js';
import { messageOf } from '../base/fault.js';
import type { Verdict } from '../model/result.js';
import type { AppSession } from '../session/app-session.js';
import type { Scene } from '../ui/scene.js';

const searchLimit = 10_000;

/** Whether the app, as it is now, shows a match that the cache does not know, or will not say. */
function isCacheInDoubt(scene: Scene, signal: AbortSignal): Promise<boolean> {
  const wording = { goal: 'a search to confirm the cache', unmet: 'The app did not answer a search' };
  return Deadline.within(searchLimit, signal, (deadline) =>
    scene.until(deadline, wording, async () => ({
      isFound: await scene.finder.findsUncachedMatch(await scene.driver.windows.list(), deadline.signal),
    })),
  ).then(
    ({ isFound }) => isFound,
    () => true,
  );
}

/**
 * A search would show in what a tool measures, so the cache is confirmed in one more cycle once the tool is done.
 * A plan may have run out of what it needs for that cycle. Then only what is on screen after the last can be held to it.
 */
export async function confirmAfterTool(session: AppSession, runCycle: () => Promise<void>): Promise<Verdict[]> {
  const scene = session.app?.scene;
  if (!scene?.finder.hasUnconfirmed) return [];
  scene.driver.accessibility?.setMeasured(false);
  const isInDoubt = await isCacheInDoubt(scene, session.signal);
  scene.finder.wasContradicted = false;
  const failure = await session.attempt(runCycle);
  if (!failure) return [];
  if (scene.finder.wasContradicted || session.signal.aborted) throw failure.error;
  const doubt = isInDoubt ? ', and a search after them found something else or got no answer' : '';
  const reason = `Not measured: that nothing else matched in the measured cycles${doubt}. One more cycle was to confirm it, and did not complete: ${messageOf(failure.error)}`;
  return [
    { name: 'confirmation', reason, ...(isInDoubt ? { status: 'blocked' } : { status: 'passed', warning: true }) },
  ];
}
