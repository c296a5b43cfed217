// Tries apprig, as a new user would, on apps that it was not built for. APPS, a pattern, chooses among them.
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { sum } from 'simple-statistics';
import { cli, inProject, inScratch, jobs, repeat } from '../measure.js';
import { fresh, inCi, known } from './apps.js';
import { writeDocuments } from './documents.js';

/** With a network of its own, and not as root, which some apps refuse. */
const offline = [
  ...['unshare', '--net', '--map-user=1000', '--map-group=1000', '--keep-caps', 'sh', '-c'],
  ...['ip link set lo up && exec setpriv --inh-caps=-all --ambient-caps=-all "$@"', 'sh'],
];

async function answerOf(cwd, ...command) {
  const [file, ...args] = [...offline, process.execPath, ...command];
  const { stdout, stderr, durationMs } = await execa(file, args, { cwd, reject: false });
  return { ...(stdout ? JSON.parse(stdout) : { problem: stderr }), stderr, seconds: Math.round(durationMs / 1000) };
}

const examine = ({ command: [program, ...args] }) =>
  inScratch(async (cwd) => {
    await writeDocuments(cwd);
    const init = await answerOf(cwd, cli, 'init', '--json', program, '--', ...args);
    if (init.status !== 'passed') return { init };
    const run = await answerOf(cwd, cli, 'run', '--json', 'apprig.yaml');
    const tour = await answerOf(cwd, inProject('bench/survey/tour.js'), 'apprig.yaml');
    return { init, run, tour, plan: readFileSync(`${cwd}/apprig.yaml`, 'utf8') };
  });

function figuresOf(outcomes) {
  const states = outcomes.flatMap(({ tour }) => tour?.states ?? []);
  const total = (count) => sum(states.map(count));
  const explained = total((state) => sum(Object.values(state.explained)));
  const differences = total((state) => state.differences.length);
  const agreed = total((state) => state.agreed);
  return {
    agreed,
    explained,
    differences,
    points: total((state) => state.points),
    misses: total((state) => state.misses.length),
  };
}

function report({ name, toolkit }, outcome) {
  const { init, run, tour } = outcome;
  const { agreed, explained, differences, points, misses } = figuresOf([outcome]);
  const plan = run ? `${init.scenarios.join(', ')} in ${init.seconds} s | ${run.status}` : `none | ${init.status}`;
  console.log(
    `| ${name} | ${toolkit} | ${plan} | ${agreed} | ${explained} | ${differences} | ${points - misses} of ${points} |`,
  );
  const notes = [
    init.reason ?? init.problem,
    ...(init.leftOut ?? []).map(({ scenario, reason }) => `No ${scenario}: ${reason}`),
    run?.status === 'passed' ? undefined : run?.stderr,
    tour?.problem,
    ...(tour?.states ?? []).flatMap((state) =>
      [...state.differences, ...state.misses].map((line) => `${state.name}: ${line}`),
    ),
  ];
  for (const note of notes.filter(Boolean)) console.error(`  ${name}: ${note}`);
}

async function* survey(apps, leastWithAbout) {
  const waiting = apps.filter(({ name }) => new RegExp(process.env.APPS ?? '').test(name));
  const outcomes = await repeat(waiting.length, jobs, async () => {
    const app = waiting.shift();
    const outcome = await examine(app);
    report(app, outcome);
    return { ...outcome, app };
  });
  if (outcomes.length === 0) return;
  const share = (what, some, all, least, target) => ({
    what,
    figure: `${some} of ${all}`,
    target,
    met: all > 0 && some >= least * all,
  });
  const count = (test) => outcomes.filter(test).length;
  const { agreed, differences, points, misses } = figuresOf(outcomes);
  const all = outcomes.length;
  yield share(
    'apps whose first plan passes',
    count(({ run }) => run?.status === 'passed'),
    all,
    1,
    'all',
  );
  const withAbout = count(({ app }) => app.about !== false);
  yield share(
    'About found',
    count(({ init }) => init.scenarios?.includes('about')),
    withAbout,
    leastWithAbout,
    `${100 * leastWithAbout}%`,
  );
  yield share(
    'tours that went to their end',
    count(({ tour }) => tour && !tour.problem),
    all,
    1,
    'all',
  );
  yield share('elements that libatspi has too', agreed, agreed + differences, 0.99, '99%');
  yield share('click points on something drawn', points - misses, points, 0.99, '99%');
}

export const knownApps = () => survey(known, 0.9);
export const freshApps = () => survey(fresh, 0.9);
export const sampleOfApps = () =>
  survey(
    known.filter(({ name }) => inCi.includes(name)),
    1,
  );
