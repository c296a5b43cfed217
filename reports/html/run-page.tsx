import type { JSX } from 'preact';
import { amount, count, duration } from '../../rig/base/words.js';
import type { Profile, ScenarioResult } from '../../rig/model/result.js';
import type { Merged, SavedRun } from '../../rig/results/merge.js';
import { type Digest, problemsOf } from '../digest.js';
import { labelsOf } from '../labels.js';
import { usePage } from './context.js';
import { Environment } from './environment.js';
import { Flame } from './flame.js';
import { LatencySection } from './latency.js';
import { MemorySection } from './memory.js';
import { Omissions, renderPage, startPage } from './page.js';
import { Checks, idOfProblem, Mark, Pictures, Problem, ProblemLink, Table } from './parts.js';
import { Trace } from './trace.js';

interface Entry {
  run: SavedRun;
  scenario: ScenarioResult;
  id: string;
  title: string;
}

function ProfileSection({ profile, folder }: { profile: Profile; folder: string }): JSX.Element | null {
  const { profiler, cycles, cpu, views } = profile;
  const { assets } = usePage();
  if (!cpu && !views) return null;
  const stacks = cpu && assets.stacks(folder, cpu.stacks);
  const caption = `Where the CPU time of ${count(cycles, 'cycle')} went. Callers are above their callees.`;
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
      {stacks && <Flame stacks={stacks} caption={caption} />}
      <Table label={`Heaviest in ${profiler}`} rows={rows} />
    </>
  );
}

function ScenarioSection({ scenario: { name, status, checks, passes }, id, title, run }: Entry): JSX.Element {
  const { folder, metrics } = run;
  const { digest } = usePage();
  const own = <T extends { scenario: string }>(all: readonly T[]): T[] =>
    all.filter(({ scenario }) => scenario === name);
  const [first] = problemsOf(digest);
  const problems = problemsOf(digest).filter(({ suite }) => suite === title);
  const memory = <MemorySection growth={own(metrics.growth)} processes={own(metrics.processes)} />;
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
          <ProblemLink problem={problem} text={problem.reason.split('\n')[0]} />
        ) : (
          <Problem problem={problem} />
        ),
      )}
      {leaks && memory}
      <Checks checks={checks.filter((check) => check.status === 'passed')} />
      <LatencySection
        timings={own(metrics.timings)}
        quantities={own(metrics.quantities)}
        folder={folder}
        title={title}
      />
      {!leaks && memory}
      {own(metrics.profiles).map((profile) => (
        <ProfileSection profile={profile} folder={folder} />
      ))}
      {shots.length > 0 && <h3>Screenshots</h3>}
      <div class="pictures">
        {shots.map((check) => (
          <Pictures check={check} folder={folder} />
        ))}
      </div>
      {stages.length > 0 && <h3>Stages</h3>}
      {stages.length > 0 && (
        <Table label={`Stages of ${title}`} rows={[['Pass', 'Warm-up', 'Cycles', 'Duration'], ...stages]} />
      )}
      {passes.map(
        ({ name: pass, trace }) => trace && <Trace file={trace} title={`Trace of the ${pass} pass`} folder={folder} />,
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
  const page = await startPage(digest);
  const { assets } = page;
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
      (scenario, place): Entry => ({ run, scenario, id: `s${index}-${place}`, title: titled(index, scenario.name) }),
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
  const sections = new Map(entries.map(({ title, id }) => [title, id]));
  return renderPage(page, runs[0]?.scenarios.startedAt ?? '', body, sections);
}
