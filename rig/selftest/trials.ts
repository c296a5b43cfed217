import type { Fault } from '../base/fault.js';
import { shown } from '../checks/verdict.js';
import type { RunResult, StagedVerdict } from '../model/result.js';
import type { Check } from '../model/scenarios-file.js';
import type { Capability, Detector } from './capabilities.js';

export type Trial = (flags: string[], updateBaselines?: boolean) => Promise<RunResult>;

export const firstProblem = ({ scenarios: { checks, scenarios } }: RunResult): Check | undefined =>
  [...checks, ...scenarios.flatMap((scenario) => scenario.checks)].find(({ status }) => status !== 'passed');

/** The control app is known to be sound, so a recording that fails on it is this host's trouble. */
function blameHost(problem: Check, { name }: Capability, trial: string): StagedVerdict {
  const isRecorder = problem.name === 'recording';
  const lead = isRecorder
    ? `This host cannot record ${name}, even of the control app. The same failure in a run says nothing about your app.`
    : problem.status === 'failed' &&
      'The control app did not pass, so the rig or this host is at fault, and not your app.';
  const reason = [lead, problem.reason].filter(Boolean).join('\n');
  return {
    ...problem,
    name: trial,
    status: isRecorder || problem.status === 'blocked' ? 'blocked' : 'failed',
    reason,
    place: undefined,
  };
}

/** Runs the clean control app, and then each planted fault, also when the clean one did not pass. */
export async function* tryCapability(capability: Capability, trial: Trial): AsyncGenerator<StagedVerdict> {
  const { faults, pass: stage = 'timing', needsBaseline } = capability;
  const earlier = needsBaseline ? firstProblem(await trial([], true)) : undefined;
  const clean = await trial([]);
  const problem = earlier ?? firstProblem(clean);
  const check = (name: string, status: Fault['status'], reason: string): StagedVerdict => ({
    name,
    stage,
    status,
    reason,
  });

  async function tryFault(flag: string, detector: Detector): Promise<StagedVerdict> {
    if (detector(clean))
      return check(flag, 'blocked', `${flag} was not tried, since the clean build shows the same fault.`);
    const result = await trial([flag]);
    const caught = detector(result);
    if (caught) return { ...shown(flag, `${flag} is caught: ${caught}`, [result]), stage };
    const other = firstProblem(result);
    if (!other) return check(flag, 'failed', `${flag} was planted and not caught. The run passed.`);
    const { name, status, reason, picture, trace } = other;
    if (status === 'blocked' || name === 'recording') return blameHost(other, capability, flag);
    if (problem)
      return check(
        flag,
        'blocked',
        `${flag} could not be judged, since the clean build does not pass either. ${reason}`,
      );
    const missed = `${flag} was planted and not caught. The run failed for another reason: ${reason}`;
    return { ...check(flag, 'failed', missed), picture, trace };
  }

  const falseAlarm = faults.map(([, detector]) => detector(clean)).find(Boolean);
  if (problem) yield blameHost(problem, capability, 'clean build');
  else if (falseAlarm) yield check('clean build', 'failed', `A fault was found in the clean build: ${falseAlarm}`);
  else yield { ...shown('clean build', 'The clean build passes.', [clean]), stage };
  for (const [flag, detector] of faults) yield await tryFault(flag, detector);
}
