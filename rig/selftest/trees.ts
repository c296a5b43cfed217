// What the control app tells accessibility clients, in each state that the driver must understand.

import { viewsAtRest } from '../explore/explore.js';
import { type VisitRequest, visit } from '../explore/visit.js';
import type { ElementFacts } from '../model/elements.js';
import type { Rect } from '../model/geometry.js';
import type { Scenario } from '../model/plan.js';
import type { Check } from '../model/scenarios-file.js';
import type { Wiring } from '../run/wiring.js';
import { about, panel, search } from './capabilities.js';
import { planFor } from './control-plan.js';

export interface TreeDump {
  state: string;
  /** `parent` is an index into the same list. */
  windows: { title: string; bounds: Rect; elements: (Partial<ElementFacts> & { parent?: number })[] }[];
  problems: Check[];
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
    const { found = [], problems } = await visit({ subject: plan, scenario }, looking, wiring, viewsAtRest);
    const windows = found.map(({ window: { title, bounds }, nodes }) => ({
      title,
      bounds,
      // A driver may fill in facts that were not asked for, without having read them.
      elements: nodes.map(({ facts: { role, name, id, value, focused, editable, enabled }, parent }) => ({
        ...{ role, name, id, value, focused, editable, enabled },
        parent: parent && nodes.indexOf(parent),
      })),
    }));
    dumps.push({ state: name, windows, problems });
  }
  return dumps;
}
