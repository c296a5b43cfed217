import type { JSX } from 'preact';
import { amount, count, duration } from '../../rig/base/words.js';
import type { Profile, ScenarioResult } from '../../rig/model/result.js';
import type { Merged, SavedRun } from '../../rig/results/merge.js';
import { type Digest, problemsOf } from '../digest.js';
import { labelsOf } from '../labels.js';
import type { Assets } from './assets.js';
import { Environment } from './environment.js';
import { Flame } from './flame.js';
import { LatencySection } from './latency.js';
import { MemorySection } from './memory.js';
import { idOfProblem, Omissions, picturesFor, renderPage } from './page.js';
import { Checks, Mark, Pictures, Problem, Table } from './parts.js';
import { Trace } from './trace.js';

interface Props {
  run: SavedRun;
  assets: Assets;
}

interface Entry extends Props {
  scenario: ScenarioResult;
  id: string;
  title: string;
  digest: Digest;
}

function ProfileSection({
  profile: { profiler, cycles, cpu, views },
  run,
  assets,
}: Props & { profile: Profile }): JSX.Element | null {
  if (!cpu && !views) return null;
  const stacks = cpu && assets.stacks(run.folder, cpu.stacks);
  const share = (weight: number): string => amount((100 * weight) / (cpu?.totalWeight ?? 1), '%');
  const rows = cpu
    ? [
        ['Function', 'Own', 'With callees'],
        ...cpu.functions.slice(0, 10).map(({ name, self, total }) => [name, share(self), share(total)]),
      ]
    : [
        ['View', 'Updates', 'Time'],
        ...(views ?? []).slice(0, 10).map((view) => [view.name, view.count, duration(view.totalMs)]),
      ];
  return (
    <>
      <h3>Profile: {profiler}</h3>
      {stacks && (
        <Flame stacks={stacks}>
          Where the CPU time of {count(cycles, 'cycle')} went. Callers are above their callees.
        </Flame>
      )}
      <Table label={`Heaviest in ${profiler}`} rows={rows} />
    </>
  );
}

function ScenarioSection({
  scenario: { name, status, checks, passes },
  id,
  title,
  run,
  assets,
  digest,
}: Entry): JSX.Element {
  const own = <T extends { scenario: string }>(all: readonly T[]): T[] =>
    all.filter(({ scenario }) => scenario === name);
  const [first] = problemsOf(digest);
  const problems = problemsOf(digest).filter(({ suite }) => suite === title);
  const [growth, processes] = [own(run.metrics.growth), own(run.metrics.processes)];
  const latency = (
    <LatencySection
      timings={own(run.metrics.timings)}
      quantities={own(run.metrics.quantities)}
      folder={run.folder}
      title={title}
      assets={assets}
    />
  );
  const memory = <MemorySection growth={growth} processes={processes} />;
  const leaks = problems.some(({ stage }) => stage === 'memory');
  const shots = checks.filter((check) => check.status === 'passed' && check.picture);
  const stages = passes.map((pass) => [
    pass.launches ? `${pass.name}, ${pass.launches.completed} of ${pass.launches.requested} launches` : pass.name,
    `${pass.warmup.completed} of ${pass.warmup.requested}`,
    `${pass.cycles.completed} of ${pass.cycles.requested}`,
    duration(pass.durationMs),
  ]);
  const helpers = [...new Set(passes.flatMap((pass) => pass.helpers))];
  return (
    <section>
      <h2 id={id}>
        <Mark status={status} /> {title}
      </h2>
      {problems.map((problem) =>
        problem === first ? (
          <p>
            <Mark status={problem.status} />{' '}
            <a href={`#${idOfProblem(digest, problem)}`}>{problem.reason.split('\n')[0]}</a>
          </p>
        ) : (
          <Problem id={idOfProblem(digest, problem)} problem={problem} assets={assets} />
        ),
      )}
      {leaks && memory}
      <Checks checks={checks.filter((check) => check.status === 'passed')} />
      {latency}
      {!leaks && memory}
      {own(run.metrics.profiles).map((profile) => (
        <ProfileSection profile={profile} run={run} assets={assets} />
      ))}
      {shots.length > 0 && <h3>Screenshots</h3>}
      <div class="pictures">
        {shots.map((check) => (
          <Pictures check={check} assets={assets} folder={run.folder} />
        ))}
      </div>
      {stages.length > 0 && <h3>Stages</h3>}
      {stages.length > 0 && (
        <Table label={`Stages of ${title}`} rows={[['Pass', 'Warm-up', 'Cycles', 'Duration'], ...stages]} />
      )}
      {passes.map(
        ({ name: pass, trace }) =>
          trace && <Trace file={trace} title={`Trace of the ${pass} pass`} folder={run.folder} assets={assets} />,
      )}
      {helpers.length > 0 && <p class="faint">The app's other processes: {helpers.join(', ')}.</p>}
    </section>
  );
}

/** What a scenario comes to: its problems, or else its cycles, its budgets and its heap. */
function gistOf({ checks }: ScenarioResult): string[] {
  const problems = checks.filter(({ status }) => status !== 'passed');
  const telling = checks.filter(({ name }, index) => index === 0 || /budget$|^(heap|footprint) growth$/.test(name));
  return (problems.length > 0 ? problems : telling).slice(0, 4).map(({ reason }) => reason.split('\n')[0] ?? '');
}

export async function pageOfRuns(digest: Digest, { runs }: Merged): Promise<string> {
  const assets = await picturesFor(digest);
  for (const { folder, metrics } of runs)
    for (const { cpu } of metrics.profiles) if (cpu) await assets.addStacks(folder, cpu.stacks);
  for (const { folder, metrics } of runs)
    for (const { picture } of metrics.timings.flatMap(({ filmstrip }) => filmstrip?.frames ?? []))
      await assets.addPicture(folder, picture);
  for (const { folder, scenarios } of runs)
    for (const { trace } of scenarios.scenarios.flatMap(({ passes }) => passes))
      if (trace) await assets.addTrace(folder, trace);
  const labels = labelsOf(runs);
  const titled = (index: number, name: string): string => [labels[index], name].filter(Boolean).join(': ');
  const entries = runs.flatMap((run, index) =>
    run.scenarios.scenarios.map(
      (scenario, place): Entry => ({
        run,
        assets,
        digest,
        scenario,
        id: `s${index}-${place}`,
        title: titled(index, scenario.name),
      }),
    ),
  );
  const targetOf = (title: string): string | undefined => {
    const problem = problemsOf(digest).find(({ suite }) => suite === title);
    return problem && idOfProblem(digest, problem);
  };
  const body = (
    <>
      <nav aria-label="Scenarios">
        <ul class="overview">
          {entries.map(({ scenario, id, title }) => (
            <li>
              <span>
                <Mark status={scenario.status} /> <a href={`#${targetOf(title) ?? id}`}>{title}</a>
              </span>
              <div>
                {gistOf(scenario).map((line) => (
                  <div>{line}</div>
                ))}
              </div>
            </li>
          ))}
        </ul>
      </nav>
      {entries.map((entry) => (
        <ScenarioSection {...entry} />
      ))}
      <Omissions digest={digest} />
      {runs.map(({ environment, scenarios }, index) => (
        <section>
          <h2>{titled(index, 'Build and environment')}</h2>
          <Checks checks={scenarios.checks} />
          <Environment environment={environment} />
        </section>
      ))}
      <p class="faint">
        Only the timings that say so end at a frame, and an accessibility client was connected to any app that it
        launched. Percentiles are nearest-rank, and no sample is dropped.
      </p>
    </>
  );
  return renderPage(
    digest,
    assets,
    runs[0]?.scenarios.startedAt ?? '',
    body,
    new Map(entries.map(({ title, id }) => [title, id])),
  );
}
