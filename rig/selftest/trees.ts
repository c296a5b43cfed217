// What the control app tells accessibility clients, in each state that the driver must understand.

import { viewsAtRest } from '../explore/explore.js';
import { type VisitRequest, visit } from '../explore/visit.js';
import type { Rect } from '../model/geometry.js';
import type { Scenario } from '../model/plan.js';
import type { Check } from '../model/scenarios-file.js';
import type { Wiring } from '../run/wiring.js';
import { about, panel, search } from './capabilities.js';
import { planFor } from './control-plan.js';
import { type SecondOpinion, secondOpinion } from './second-opinion.js';
import { type DumpedElement, treeDifferences } from './tree-differences.js';

export interface TreeDump {
  state: string;
  windows: { title: string; bounds: Rect; elements: DumpedElement[] }[];
  problems: Check[];
  /** Missing if the app could not be looked at. */
  xa11y?: SecondOpinion & { differences?: string[] };
}

export type TreeRequest = Pick<VisitRequest, 'app' | 'consent' | 'folder' | 'signal'>;

const states = [
  { name: 'search', flags: [], steps: search.slice(0, 2) },
  { name: 'panel', flags: [], steps: panel.slice(0, 1) },
  { name: 'about', flags: [], steps: about.slice(0, 1) },
  { name: 'table', flags: ['--rows=100'], steps: [{ idle: '1ms' }] },
  { name: 'alert', flags: ['--alert-after=1'], steps: [...panel, { idle: '300ms' }] },
];

/** A state whose steps fail is still looked at, since that is when its tree tells most. */
export async function dumpTrees(request: TreeRequest, wiring: Wiring): Promise<TreeDump[]> {
  const dumps: TreeDump[] = [];
  for (const { name, flags, steps } of states) {
    if (request.signal.aborted) break;
    const plan = planFor({ name, scenario: { steps } }, flags);
    const scenario = plan.scenarios[0] as Scenario;
    const looking = { ...request, looksAnyway: true };
    const { found, problems } = await visit({ subject: plan, scenario }, looking, wiring, async (session) => ({
      views: await viewsAtRest(session, { readsDocuments: true }),
      opinion: await secondOpinion(session, wiring.xa11yTree),
    }));
    const { views = [], opinion } = found ?? {};
    const windows = views.map(({ window: { title, bounds }, nodes }) => ({
      title,
      bounds,
      // A driver may fill in facts that were not asked for, without having read them.
      elements: nodes.map(({ facts: { role, name, id, value, focused, editable, enabled }, parent }) => ({
        ...{ role, name, id, value, focused, editable, enabled },
        parent: parent && nodes.indexOf(parent),
      })),
    }));
    const differences = opinion?.status === 'read' ? treeDifferences(windows, opinion.windows) : undefined;
    dumps.push({ state: name, windows, problems, xa11y: opinion && { ...opinion, differences } });
  }
  return dumps;
}
