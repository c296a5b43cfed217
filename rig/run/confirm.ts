// A search would show in what a tool measures. So the cache is held to one before the cycles, and one after the tool is done.

import { briefly, Deadline } from '../base/deadline.js';
import { blocked, failed } from '../base/fault.js';
import type { Session } from '../session/session.js';
import { anywhere } from '../ui/scene.js';

const searchLimit = 10_000;

export async function searchBeforeTool({ app, signal }: Session): Promise<void> {
  const scene = app?.scene;
  if (scene)
    await briefly(searchLimit, signal, (within) =>
      scene.finder.deferred.searchBefore(() => scene.allWindows(), within),
    );
}

export async function confirmAfterTool({ app, signal }: Session): Promise<void> {
  if (!app || app.end) return;
  const { scene } = app;
  app.setMeasured(false);
  const wording = { goal: 'a search after the cycles', unmet: 'The app did not answer a search after the cycles' };
  const [claim] = await Deadline.within(searchLimit, signal, (deadline) =>
    scene.until(deadline, wording, async () =>
      scene.finder.deferred.searchAfter(await scene.allWindows(), deadline.signal),
    ),
  );
  if (!claim) return;
  const found = `During the measured cycles, one more element came to match ${scene.describe(claim.selector, anywhere)}`;
  const advice = 'A timing pass checks that in every cycle.';
  throw claim.goal === 'none'
    ? failed(`${found}, which a step needs to be absent. ${advice}`, 'unmet')
    : blocked(`${found}, of which a step needs exactly one. ${advice}`, 'ambiguous');
}
