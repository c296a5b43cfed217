// What JUnit, Markdown, annotations and the top of the page have in common.

import { groups, sum } from 'd3-array';
import type { Status } from '../rig/base/fault.js';
import { count } from '../rig/base/words.js';
import type { ComparedMetric, Comparison } from '../rig/model/comparison.js';
import type { Check, PassRecord } from '../rig/model/scenarios-file.js';
import type { Merged } from '../rig/results/merge.js';
import { buildAndScenarioOf, doubtAbout, explain, isJudged, isUndecided, tallyOf } from './comparison-words.js';
import { jobsOf, suiteOf as suiteInJob } from './jobs.js';
import { type Omission, omissionOf, omitted } from './omissions.js';
import { scenarioTally, toldOnce, whereabouts } from './text.js';

export interface Case extends Check {
  suite: string;
  plan: string;
  folder: string;
  /** Of the pass that it stands for. */
  seconds?: number;
}

export interface Digest {
  status: Comparison['status'];
  subject: string;
  tally: string;
  /** Of a merged report, failed ones first. */
  jobs: { label: string; status: Digest['status']; tally: string }[];
  cases: Case[];
  omissions: Omission[];
  seconds: Map<string, number>;
}

export const verdictWord = (status: Digest['status']): string =>
  status === 'running' ? 'Unfinished' : status.replace(/^./, (letter) => letter.toUpperCase());

export const titleOf = (one: Case): string => [one.suite, ...whereabouts(one)].join(', ');

/** Failures first, each kind in the order of the run. */
export const problemsOf = ({ cases }: Digest): Case[] =>
  ['failed', 'blocked'].flatMap((wanted) => cases.filter(({ status }) => status === wanted));

export const warningsOf = ({ cases }: Digest): Case[] => cases.filter(({ warning }) => warning);

export const allowedOf = ({ cases }: Digest): Case[] => cases.filter(({ allowed }) => allowed);

/** Its first line, and the plan's reason for accepting it. */
export const gistOf = ({ reason, allowed }: Check): string =>
  `${reason.split('\n')[0]?.slice(0, 500)}${allowed ? ` Allowed by the plan: ${allowed.because}` : ''}`;

/** A check that was not measured is no case, since it has shown nothing. */
function setUnmeasuredApart({ cases, omissions, ...rest }: Digest): Digest {
  const unmeasured = cases.filter(({ notMeasured }) => notMeasured).map(omissionOf);
  return { ...rest, cases: cases.filter(({ notMeasured }) => !notMeasured), omissions: [...unmeasured, ...omissions] };
}

const made = (name: string, status: Status, reason: string): Check => ({ name, status, stage: name, reason });

const unfinished = (status: Digest['status']): Check[] =>
  status === 'running'
    ? [made('completion', 'blocked', 'It has not finished: it was killed, or is still going on.')]
    : status === 'interrupted'
      ? [made('completion', 'blocked', 'It was interrupted before its end.')]
      : [];

const cleanupChecks = ({ cleanup }: Pick<Comparison, 'cleanup'>): Check[] =>
  cleanup.status === 'failed' || cleanup.status === 'blocked'
    ? [made('cleanup', cleanup.status, cleanup.errors.join('\n'))]
    : [];

const secondsOf = (passes: readonly PassRecord[]): number => sum(passes, ({ durationMs }) => durationMs / 1000);

/** Gives each pass's time to its first check, so that the times of a scenario's checks add up to its own. */
function timed(checks: readonly Check[], passes: readonly PassRecord[]): (Check & Pick<Case, 'seconds'>)[] {
  const bearerOf = ({ name }: PassRecord): Check | undefined =>
    checks.find(({ stage, notMeasured }) => stage === name && !notMeasured) ?? checks[0];
  return checks.map((check) => ({ ...check, seconds: secondsOf(passes.filter((pass) => bearerOf(pass) === check)) }));
}

export function digestOfRuns({ status, runs, unrun, missingShards }: Merged): Digest {
  const jobs = jobsOf(runs);
  const apps = new Set(
    runs.map(({ environment: { app }, scenarios }) =>
      [app?.name ?? scenarios.plan, app?.identity.version].filter(Boolean).join(' '),
    ),
  );
  const tally = [
    runs.length > 1 && count(runs.length, 'run'),
    scenarioTally(runs.flatMap(({ scenarios }) => scenarios.scenarios)),
    unrun.length > 0 && `${unrun.length} ran nowhere`,
  ];
  const digest: Digest = {
    status,
    subject: [...apps].join(', '),
    tally: tally.filter(Boolean).join('; '),
    jobs: jobs
      .filter(({ label }) => label)
      .map(({ label, run: { scenarios } }) => ({
        label,
        status: scenarios.status,
        tally: scenarioTally(scenarios.scenarios),
      })),
    cases: [],
    omissions: [],
    seconds: new Map(),
  };
  for (const job of jobs) {
    const { folder, scenarios: run } = job.run;
    const suiteOf = (name?: string): string => suiteInJob(job, name);
    const add = (suite: string, checks: readonly Check[]): number =>
      digest.cases.push(...checks.map((check) => ({ ...check, suite, plan: run.plan, folder })));
    add(suiteOf(), run.checks);
    for (const { name, checks, passes, status: own } of run.scenarios) {
      add(suiteOf(name), timed([...toldOnce(checks), ...unfinished(own)], passes));
      digest.seconds.set(suiteOf(name), secondsOf(passes));
    }
    add(suiteOf(), [...unfinished(run.status), ...cleanupChecks(run)]);
    digest.omissions.push(
      ...run.manual.map(
        ({ scenario, what }): Omission => ({
          kind: 'not verified',
          suite: suiteOf(scenario),
          name: what,
          reason: 'Not verified: a person must check this',
        }),
      ),
      ...omitted(run.leftOut, suiteOf),
    );
  }
  const addGap = (suite: string, plan: string, reason: string): number =>
    digest.cases.push({ ...made('coverage', 'blocked', reason), suite, plan, folder: '' });
  for (const { plan, scenario } of unrun)
    addGap(scenario, plan, `${plan} has this scenario, and none of these runs ran it.`);
  for (const { plan, platform, shard } of missingShards)
    addGap(`shard ${shard}`, plan, `Shard ${shard} of ${plan} on ${platform} is not among these runs.`);
  return setUnmeasuredApart(digest);
}

const statusOfVerdict = {
  regressed: 'failed',
  inconclusive: 'blocked',
  improved: 'passed',
  unchanged: 'passed',
} as const;

/** What both builds have alike, and is no problem, is told once and without a build. */
export function checksOf({ checks }: Comparison): Comparison['checks'] {
  const identityOf = ({ scenario, name, status, reason, allowed }: Comparison['checks'][number], index: number) =>
    status === 'passed' ? JSON.stringify([scenario, name, allowed ?? reason]) : index;
  return groups(checks, identityOf).flatMap(([, alike]) =>
    alike
      .slice(0, 1)
      .map((first) => (alike.some(({ build }) => build !== first.build) ? { ...first, build: undefined } : first)),
  );
}

export function digestOfComparison(comparison: Comparison, folder: string): Digest {
  const { status, plan, builds, metrics, leftOut } = comparison;
  const [before, after] = [builds.before, builds.after].map(({ app }) =>
    [app?.name, app?.identity.version].filter(Boolean).join(' '),
  );
  const caseOf = (check: Check, suite = 'comparison'): Case => ({ ...check, suite, plan, folder });
  const judged = (metric: ComparedMetric): Check => ({
    ...made(metric.name, statusOfVerdict[metric.verdict], explain(metric, comparison.outOfTime)),
    stage: 'comparison',
  });
  const cases = [
    ...checksOf(comparison).map((check) => caseOf(check, buildAndScenarioOf(check) || undefined)),
    // Before the metrics, which it leaves inconclusive.
    ...unfinished(status).map((check) => caseOf(check)),
    ...metrics.filter(isJudged).map((metric) => caseOf(judged(metric), metric.scenario)),
    ...cleanupChecks(comparison).map((check) => caseOf(check)),
  ];
  const subject = before && after ? `${after} against ${before}` : plan;
  // Where a check has stopped a scenario, that says why its metrics have no verdict.
  const hasRun = ({ scenario }: ComparedMetric): boolean =>
    comparison.checks.every((check) => check.scenario !== scenario || check.status === 'passed');
  const undecided = metrics
    .filter(isUndecided)
    .filter(hasRun)
    .map(
      (metric): Omission => ({
        kind: 'undecided',
        suite: metric.scenario,
        name: `comparison: ${metric.name}`,
        reason: `Not decided: ${doubtAbout(metric)}`,
      }),
    );
  const unmeasured = cases.filter(({ notMeasured }) => notMeasured).length;
  const tally = [
    tallyOf(comparison),
    unmeasured > 0 && `${count(unmeasured, 'check')} not measured`,
    leftOut.length > 0 && `${count(leftOut.length, 'part')} of the plan left out`,
  ]
    .filter(Boolean)
    .join('; ');
  const omissions = [...undecided, ...omitted(leftOut)];
  return setUnmeasuredApart({ status, subject, tally, jobs: [], cases, omissions, seconds: new Map() });
}
