import { listed } from '../base/words.js';
import { healthChecks } from '../checks/health.js';
import { findingsIn, type OutputFinding } from '../checks/output.js';
import { fault, notMeasured, warning } from '../checks/verdict.js';
import type { Verdict } from '../model/result.js';
import { outputCutNote } from '../process/spawn.js';
import type { RunningApp } from './running-app.js';
import type { SessionState } from './workspace.js';

const judges: Record<OutputFinding['kind'], (what: string) => Verdict> = {
  uncaught: (what) => fault(healthChecks.uncaught, `The app's output shows ${what}.`),
  crash: (what) => fault(healthChecks.helper, `A process that the app started crashed, as its shell reports: ${what}.`),
  logged: (what) => warning(healthChecks.logged, `The app logged ${what}, and went on.`),
};

/** Judges what the app has written so far. Call it before the rig quits the app, which may make helpers complain. */
export async function judgeOutput({ launch, output: log }: RunningApp, session: SessionState): Promise<Verdict[]> {
  const output = await launch.readOutput();
  const findings = findingsIn(output);
  const verdicts = Object.entries(judges).flatMap(([kind, judge]) => {
    const found = findings
      .filter((finding) => finding.kind === kind)
      .map(({ what }) => what)
      .filter((what) => !session.softChecks.accept({ ...judge(what), log }));
    return found.length > 0 ? [{ ...judge(listed(found, 5)), log }] : [];
  });
  const rest = 'whether the rest of the output shows an uncaught error. The app wrote more than is kept.';
  return output.endsWith(outputCutNote) ? [...verdicts, notMeasured(healthChecks.uncaught, rest)] : verdicts;
}
