import type { RunResult, ScenariosFile } from '../model/result.js';

export interface SavedRun extends RunResult {
  folder: string;
}

/** Runs that are reported together. Their figures stay apart, since hosts differ. */
export interface Merged {
  status: ScenariosFile['status'];
  runs: SavedRun[];
  /** Scenarios that a plan has and that no run of it got to. */
  unrun: { plan: string; scenario: string }[];
}

export function mergeRuns(runs: SavedRun[]): Merged {
  const planned = new Map<string, Merged['unrun'][number]>();
  const covered = new Set<string>();
  for (const {
    scenarios: { plan, scenarios, leftOut },
    environment,
  } of runs) {
    // A run of another version of the plan does not stand in for this one's.
    const keyOf = (scenario: string): string => `${environment.plan.sha256} ${scenario}`;
    for (const { scenario } of leftOut.filter(({ what }) => /^scenario$| pass$/.test(what)))
      planned.set(keyOf(scenario), { plan, scenario });
    for (const { name } of scenarios) covered.add(keyOf(name));
  }
  const unrun = [...planned].filter(([key]) => !covered.has(key)).map(([, scenario]) => scenario);
  const statuses = [...runs.map(({ scenarios }) => scenarios.status), ...(unrun.length > 0 ? ['blocked'] : [])];
  const status = (['failed', 'running', 'interrupted', 'blocked'] as const).find((one) => statuses.includes(one));
  return { status: status ?? 'passed', runs, unrun };
}

/** A run by itself, for which a scenario that a flag left out is no gap. */
export const runAlone = (result: RunResult, folder: string): Merged => ({
  status: result.scenarios.status,
  runs: [{ ...result, folder }],
  unrun: [],
});
