import type { JSX } from 'preact';
import { amount, count, duration } from '../../rig/base/words.js';
import type { Profile } from '../../rig/model/metrics-file.js';
import type { ScenarioResult } from '../../rig/model/scenarios-file.js';
import type { Merged, SavedRun } from '../../rig/results/merge.js';
import { type Digest, problemsOf, verdictWord } from '../digest.js';
import { type Job, jobsOf, suiteOf } from '../jobs.js';
import { scenarioTally } from '../text.js';
import { usePage } from './context.js';
import { Environment } from './environment.js';
import { Flame } from './flame.js';
import { LatencySection } from './latency.js';
import { MemorySection } from './memory.js';
import { renderPage, startPage } from './page.js';
import { Checks, idOfProblem, isPlainPass, Mark, Pictures, Problem, ProblemLink, Table } from './parts.js';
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
      <Checks checks={checks} />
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
  const telling = checks
    .filter(isPlainPass)
    .filter(({ name }, index) => index === 0 || /budget$|^(heap|footprint) growth$/.test(name));
  return (problems.length > 0 ? problems : telling).slice(0, 4).map(({ reason }) => reason.split('\n')[0] ?? '');
}

/** The link of a scenario that did not pass leads to its first problem. */
function ScenarioLink({ entry: { id, title }, text = title }: { entry: Entry; text?: string }): JSX.Element {
  const { digest } = usePage();
  const problem = problemsOf(digest).find(({ suite }) => suite === title);
  return (
    <a href={`#${problem ? idOfProblem(digest, problem) : id}`} aria-label={title}>
      {text}
    </a>
  );
}

const Scenarios = ({ entries }: { entries: Entry[] }): JSX.Element => (
  <nav aria-label="Scenarios">
    <ul class="overview">
      {entries.map((entry) => (
        <li>
          <span>
            <Mark status={entry.scenario.status} /> <ScenarioLink entry={entry} />
          </span>
          <div>
            {gistOf(entry.scenario).map((line) => (
              <div>{line}</div>
            ))}
          </div>
        </li>
      ))}
    </ul>
  </nav>
);

function JobRow({ job: { label, run }, entries }: { job: Job; entries: Entry[] }): JSX.Element {
  const { status, checks, scenarios } = run.scenarios;
  const own = entries.filter((entry) => entry.run === run);
  const passed = own.filter(({ scenario }) => scenario.status === 'passed');
  const trouble = checks.find((check) => check.status !== 'passed');
  return (
    <li>
      <span>
        <Mark status={status} /> {label}
      </span>
      <div>
        {trouble && passed.length === own.length && <div>{trouble.reason.split('\n')[0]}</div>}
        {own
          .filter((entry) => !passed.includes(entry))
          .map((entry) => (
            <div>
              <Mark status={entry.scenario.status} /> <ScenarioLink entry={entry} text={entry.scenario.name} />:{' '}
              {gistOf(entry.scenario)[0] ?? verdictWord(entry.scenario.status)}
            </div>
          ))}
        <div class="links">
          <span class="faint">{scenarioTally(scenarios)}</span>
          {passed.map((entry) => (
            <ScenarioLink entry={entry} text={entry.scenario.name} />
          ))}
        </div>
      </div>
    </li>
  );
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
  const jobs = jobsOf(runs);
  const entries = jobs.flatMap((job, index) =>
    job.run.scenarios.scenarios.map(
      (scenario, place): Entry => ({
        run: job.run,
        scenario,
        id: `s${index}-${place}`,
        title: suiteOf(job, scenario.name),
      }),
    ),
  );
  const overview = jobs.length > 1 && (
    <nav aria-label="Jobs">
      <ul class="overview">
        {jobs.map((job) => (
          <JobRow job={job} entries={entries} />
        ))}
      </ul>
    </nav>
  );
  const body = (
    <>
      {!overview && <Scenarios entries={entries} />}
      {entries.map((entry) => (
        <ScenarioSection {...entry} />
      ))}
      {jobs.map((job) => (
        <section>
          <h2>{suiteOf(job, 'Build and environment')}</h2>
          <Checks checks={job.run.scenarios.checks} />
          <Environment environment={job.run.environment} />
        </section>
      ))}
      <p class="faint">
        Only the timings that say so end at a frame, and an accessibility client was connected to any app that it
        launched. Percentiles are nearest-rank, and no sample is dropped.
      </p>
    </>
  );
  const sections = new Map(entries.map(({ title, id }) => [title, id]));
  return renderPage(page, runs[0]?.scenarios.startedAt ?? '', body, { sections, jobs: overview });
}
