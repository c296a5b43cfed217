import type { RunResult } from '../model/result.js';
import type { ScenariosFile } from '../model/scenarios-file.js';

export interface SavedRun extends RunResult {
  folder: string;
}

/** Runs that are reported together. Their figures stay apart, since hosts differ. */
export interface Merged {
  status: ScenariosFile['status'];
  runs: SavedRun[];
  /** Scenarios that a plan has and that no run of it got to. */
  unrun: { plan: string; scenario: string }[];
  /** Such as `2/5`. Each platform that has run a shard of a plan must have run them all. */
  missingShards: { plan: string; platform: string; shard: string }[];
}

function missingShardsOf(runs: readonly SavedRun[]): Merged['missingShards'] {
  const expected = new Map<string, Merged['missingShards'][number]>();
  const present = new Set<string>();
  for (const { scenarios, environment } of runs) {
    const { plan, shard: own } = scenarios;
    const { platform } = environment.os;
    for (let index = 1; own && index <= own.total; index += 1) {
      const shard = `${index}/${own.total}`;
      const key = `${environment.plan.sha256} ${platform} ${shard}`;
      expected.set(key, { plan, platform, shard });
      if (index === own.index) present.add(key);
    }
  }
  return [...expected].filter(([key]) => !present.has(key)).map(([, missing]) => missing);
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
  const missingShards = missingShardsOf(runs);
  const statuses = runs.map(({ scenarios }) => scenarios.status);
  if (unrun.length + missingShards.length > 0) statuses.push('blocked');
  const status = (['failed', 'running', 'interrupted', 'blocked'] as const).find((one) => statuses.includes(one));
  return { status: status ?? 'passed', runs, unrun, missingShards };
}

/** A run by itself, for which a scenario that a flag left out is no gap. */
export const runAlone = (result: RunResult, folder: string): Merged => ({
  status: result.scenarios.status,
  runs: [{ ...result, folder }],
  unrun: [],
  missingShards: [],
});
