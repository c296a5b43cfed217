import { shown } from '../checks/verdict.js';
import type { RunResult, StagedVerdict } from '../model/result.js';
import { type Belief, postedKeys } from './beliefs.js';
import { failure } from './capabilities.js';
import { firstProblem, type Trial } from './trials.js';

const refusedOnOwnMac = failure(/only on a disposable machine/, ['blocked']);

function verdictOn(belief: Belief, result: RunResult, keysFail: boolean): StagedVerdict {
  const { name, claim, shows, contradiction, usesKeys, refutation } = belief;
  const check = { name, stage: 'belief' };
  const problem = firstProblem(result);
  const seen = shows?.(result);
  const against = !problem && contradiction?.(result);
  if (against) return { ...check, status: 'failed', reason: `Did not hold: ${claim}.\n${against}` };
  if (shows ? seen : !problem) return { ...check, ...shown(name, `Held: ${claim}. ${seen ?? ''}`.trim(), [result]) };
  const isInDoubt = usesKeys && keysFail;
  const isUnknown = problem?.status === 'blocked' && !refutation?.test(problem.reason);
  const status = isInDoubt || isUnknown ? 'blocked' : 'failed';
  const lead = status === 'blocked' ? 'Not known' : 'Did not hold';
  const doubt = isInDoubt ? ` It takes keys, and ${postedKeys} did not pass.` : '';
  const reason = `${lead}: ${claim}.${doubt}\n${problem?.reason ?? 'The run passed without showing it.'}`;
  return { ...problem, ...check, status, reason, place: undefined };
}

export async function* tryBeliefs(
  chosen: readonly Belief[],
  trialOf: (belief: Belief) => Trial,
  leaveOut: (name: string, reason: string) => void,
): AsyncGenerator<StagedVerdict> {
  let keysFail = false;
  for (const one of chosen) {
    const { name, claim, flags, afterLaunchWith } = one;
    const trial = trialOf(one);
    if (afterLaunchWith && !failure(/The app (crashed|exited)/)(await trial(afterLaunchWith)))
      yield { name, stage: 'belief', status: 'blocked', reason: `Not known: ${claim}.\nThe app did not crash first.` };
    else {
      const result = await trial(flags);
      if (one.changesSystem && refusedOnOwnMac(result)) {
        leaveOut(name, 'it changes a setting of the whole system, which takes --disposable');
        continue;
      }
      const verdict = verdictOn(one, result, keysFail);
      if (name === postedKeys) keysFail = verdict.status !== 'passed';
      yield verdict;
    }
  }
}
