// The launches of a timing pass. They share one record, and their checks are told once.

import { join } from 'node:path';
import { count } from '../base/words.js';
import type { Scenario } from '../model/plan.js';
import type { Check, PassRecord, ScenarioResult } from '../model/result.js';
import type { SessionOptions } from '../session/options.js';
import type { Session } from '../session/session.js';
import type { RunContext } from './context.js';
import type { PassKind } from './cycles.js';
import { runLaunch, runPass } from './pass.js';

export interface LaunchTurn {
  /** From 1, a first launch that is not counted included. Absent in a pass that has only one. */
  launch?: number;
  isCounted: boolean;
}

const gravityOf = ({ status, warning }: Check): number => ({ passed: warning ? 1 : 0, blocked: 2, failed: 3 })[status];

/** A check keeps the worst that any launch gave it, with the evidence of the first launch that did. */
function withWorst(known: readonly Check[], added: readonly Check[]): Check[] {
  const news = added.filter((one) => !known.some((old) => old.name === one.name && gravityOf(old) >= gravityOf(one)));
  return [...known.filter((old) => !news.some(({ name }) => name === old.name)), ...news];
}

const isVerification = ({ name, status }: Check): boolean => name === 'steps' && status === 'passed';

function verification({ launches, home, warmup, cycles }: Scenario): Check {
  const first = home === 'kept' ? ' in one home, after a first that was not counted' : '';
  const each =
    cycles > 0 ? `, each with ${count(cycles, 'cycle')}${warmup > 0 ? ` after ${warmup} to warm up` : ''}` : '';
  const reason = `${count(launches, 'launch', 'launches')} verified${first}${each}.`;
  return { name: cycles > 0 ? 'steps' : 'launches', stage: 'timing', status: 'passed', reason };
}

/** Returns whether every launch completed. The first that does not ends the pass. */
export async function runLaunches(
  run: RunContext,
  scenario: Scenario,
  outcome: ScenarioResult,
  watch: (session: Session, turn: LaunchTurn) => void,
): Promise<boolean> {
  const { launches, home, warmup, cycles, budgets } = scenario;
  const kindFor = (turn: LaunchTurn, keptHome?: SessionOptions['keptHome']): PassKind => ({
    name: 'timing',
    warmup,
    cycles,
    isUncounted: !turn.isCounted,
    takesPictures: run.acceptance !== undefined,
    options: { rests: true, budgeted: budgets.map(({ measure }) => measure), keptHome },
    watch: (session) => watch(session, turn),
  });
  const uncounted = home === 'kept' ? 1 : 0;
  const total = uncounted + launches;
  if (total === 1 && cycles > 0) return runPass(run, scenario, outcome, kindFor({ isCounted: true }));

  const tally = { requested: launches, completed: 0 };
  const record: PassRecord = {
    ...{ name: 'timing', durationMs: 0, launches: tally, home: home === 'kept' ? home : undefined },
    warmup: { requested: total * warmup + uncounted * cycles, completed: 0 },
    cycles: { requested: launches * cycles, completed: 0 },
    helpers: [],
  };
  outcome.passes.push(record);
  run.emit({ type: 'pass-started', scenario: scenario.name, pass: record });
  const host = run.host.scope();
  let checks: Check[] = [];
  try {
    const kept = home === 'kept' ? join(await host.scratchFolder(), 'home') : undefined;
    for (let number = 1; number <= total; number += 1) {
      const turn = { launch: total > 1 ? number : undefined, isCounted: number > uncounted };
      const keptHome = kept === undefined ? undefined : { path: kept, isUsed: number > 1 };
      const own: Check[] = [];
      const complete = await runLaunch({ ...run, host }, scenario, kindFor(turn, keptHome), record, own);
      const told = own
        .filter((check) => !isVerification(check))
        .map((check) => (gravityOf(check) > 0 ? { ...check, launch: turn.launch } : check));
      checks = withWorst(checks, told);
      if (!complete) return false;
      if (turn.isCounted) tally.completed += 1;
    }
    checks.unshift(verification(scenario));
    return true;
  } finally {
    outcome.checks.push(...checks);
    run.result.scenarios.cleanup.errors.push(...(await host.close()));
  }
}
