// The launches of a pass share one record, and their checks are told once.

import { join } from 'node:path';
import { count } from '../base/words.js';
import { gravityOf, keyOf } from '../checks/soft-checks.js';
import { shown } from '../checks/verdict.js';
import type { StagedVerdict } from '../model/result.js';
import type { PassRecord } from '../model/scenarios-file.js';
import type { PassContext } from './context.js';
import type { PassKind } from './cycles.js';
import { runLaunch } from './launch.js';

/** A check keeps the worst that any launch gave it, with the evidence of the first launch that did. */
function withWorst(
  known: readonly StagedVerdict[],
  added: readonly StagedVerdict[],
  launch: number | undefined,
): StagedVerdict[] {
  const news = added.filter(
    (one) => !known.some((old) => keyOf(old) === keyOf(one) && gravityOf(old) >= gravityOf(one)),
  );
  const kept = known.filter((old) => !news.some((one) => keyOf(one) === keyOf(old)));
  return [...kept, ...news.map((check) => (gravityOf(check) > 0 ? { ...check, launch } : check))];
}

function verification({ name: stage, warmup, cycles }: PassKind, record: PassRecord): StagedVerdict {
  const { launches, home } = record;
  const warming = warmup > 0 ? ` after ${warmup} to warm up` : '';
  const first = home ? ' in one home, after a first that was not counted' : '';
  const each = cycles > 0 ? `, each with ${count(cycles, 'cycle')}${warming}` : '';
  const reason = launches
    ? `${count(launches.requested, 'launch', 'launches')} verified${first}${each}.`
    : `${count(cycles, 'cycle')} verified${warming && `,${warming}`}.`;
  const completed = cycles > 0 ? record.cycles.completed : (launches?.completed ?? 0);
  return { ...shown(cycles > 0 ? 'steps' : 'launches', reason, { length: completed }), stage };
}

/** Returns whether every launch completed. The first that does not ends the pass. */
export async function runPass(run: PassContext, kind: PassKind): Promise<boolean> {
  const { scenario, outcome } = run;
  const { name, warmup, cycles, launches = 1, keepsHome } = kind;
  const uncounted = keepsHome ? 1 : 0;
  const total = uncounted + launches;
  const record: PassRecord = {
    name,
    durationMs: 0,
    launches: total > 1 || cycles === 0 ? { requested: launches, completed: 0 } : undefined,
    home: keepsHome ? 'kept' : undefined,
    warmup: { requested: total * warmup + uncounted * cycles, completed: 0 },
    cycles: { requested: launches * cycles, completed: 0 },
    helpers: [],
  };
  outcome.passes.push(record);
  run.emit({ type: 'pass-started', scenario: scenario.name, pass: record });

  const host = run.host.scope();
  let checks: StagedVerdict[] = [];
  try {
    const home = keepsHome ? join(await host.scratchFolder(), 'home') : undefined;
    for (let number = 1; number <= total; number += 1) {
      const launch = total > 1 ? number : undefined;
      const keptHome = home === undefined ? undefined : { path: home, isUsed: number > 1 };
      const isCounted = number > uncounted;
      const own = await runLaunch(run, kind, record, { launch, isCounted, keptHome });
      checks = withWorst(checks, own.checks, launch);
      if (!own.isComplete) return false;
      if (record.launches && isCounted) record.launches.completed += 1;
    }
    checks.unshift(verification(kind, record));
    return true;
  } finally {
    outcome.checks.push(...checks);
    await host.close();
  }
}
