import { sleep } from '../base/clock.js';
import { Deadline } from '../base/deadline.js';
import { asFault, ifAnswered } from '../base/fault.js';
import type { TreeNode } from '../model/elements.js';
import { roleOf } from '../model/elements.js';
import { areaOf } from '../model/geometry.js';
import type { Plan, Scenario } from '../model/plan.js';
import { isScripted } from '../model/plan.js';
import type { Check, ScenarioResult } from '../model/result.js';
import type { Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { planOf } from '../plan/load.js';
import { buildSteps, steps } from '../plan/step-schema.js';
import { accessibilityOf } from '../ports/driver.js';
import { redactor } from '../results/redact.js';
import { runPass } from '../run/pass.js';
import type { Request } from '../run/runner.js';
import { emptyResult, Runner } from '../run/runner.js';
import type { Wiring } from '../run/wiring.js';
import { readValue, textOfValue } from '../schema/program-value.js';
import { parsing } from '../schema/values.js';
import type { AppSession } from '../session/app-session.js';
import { describedFacts } from '../ui/describe.js';
import { untilStill } from '../ui/stillness.js';
import { walkWindow } from '../ui/tree.js';

const stepLimit = 10_000;
const lookLimit = 60_000;

export interface ExploreRequest extends Omit<Request, 'work'> {
  app?: string;
  scenario: Scenario;
  /** Has its look also when a step has failed. */
  looksAnyway?: boolean;
}

/** A plan and a scenario that only launch an app. */
export function bareLaunch(args: readonly string[]): { plan: Plan; scenario: Scenario } {
  const written = { app: { path: 'app', args }, scenarios: { launch: { steps: [{ idle: '1ms' }] } } };
  const plan = planOf(written);
  return { plan, scenario: { ...(plan.scenarios[0] as Scenario), steps: [] } };
}

/** Launches the app, runs one cycle of the scenario, has a look and cleans up. The problems are safe to publish. */
export async function explore<T>(
  exploration: ExploreRequest,
  wiring: Wiring,
  look: (session: AppSession) => Promise<T>,
): Promise<{ found?: T; problems: Check[] }> {
  const { scenario, app, signal } = exploration;
  const request = { ...exploration, work: { scenarios: [scenario], leftOut: [] } };
  const result = emptyResult(request, wiring.system.platform);
  const runner = new Runner(request, wiring);
  const outcome: ScenarioResult = { name: scenario.name, status: 'running', checks: [], passes: [] };
  let found: T | undefined;
  let hasLooked = false;
  const end = async (session: AppSession): Promise<void> => {
    if (hasLooked) return;
    hasLooked = true;
    found = await look(session);
  };
  try {
    const run = await runner.prepare(app, result, () => {});
    await runPass(run, scenario, outcome, {
      name: 'inspection',
      explores: true,
      warmup: 0,
      cycles: 1,
      tool: { check: 'inspection', begin: async () => {}, end },
      onFailure:
        exploration.looksAnyway && (isScripted(scenario) || scenario.setup.length + scenario.steps.length > 0)
          ? end
          : undefined,
    });
  } catch (error) {
    const { status, message: reason } = asFault(error);
    if (!signal.aborted) outcome.checks.push({ name: 'prerequisites', stage: 'prerequisites', status, reason });
  }
  const { status, errors } = await runner.close(result.scenarios.cleanup.errors);
  const untidy = errors.map((reason): Check => ({ name: 'cleanup', stage: 'cleanup', status, reason }));
  return {
    found,
    problems: redactor(runner.secrets)([...outcome.checks.filter(({ status }) => status !== 'passed'), ...untidy]),
  };
}

export interface View {
  window: AppWindow;
  /** None for a window that offers no accessibility tree. */
  nodes: TreeNode[];
}

export interface Rest {
  /** How long nothing must change. */
  stillTime?: number;
  /** How long a window gets to come to rest and to offer a tree. */
  patience?: number;
  /** A splash screen may have a tree with nothing in it. */
  wantsContents?: boolean;
}

/** What the app shows once it has come to rest. Nothing says when that is, so it is when nothing has changed for a while. */
export function viewsAtRest(
  { launched: { scene }, signal }: AppSession,
  { stillTime = 500, patience = 5000, wantsContents }: Rest = {},
): Promise<View[]> {
  const { driver } = scene;
  const facts = describedFacts;
  const look = async (): Promise<View[]> => {
    const windows = await driver.windows.list();
    return Promise.all(
      windows.map(async (window) => ({
        window,
        nodes: (await ifAnswered(walkWindow(accessibilityOf(driver), window, facts))) ?? [],
      })),
    );
  };
  const shapeOf = (views: View[]): string =>
    JSON.stringify(views.map(({ window, nodes }) => [window.id, window.title, nodes.length]));
  return Deadline.within(lookLimit, signal, async (deadline) => {
    const awaited = { unmet: "The app's windows could not be read" };
    const first = await deadline.race(look(), awaited);
    // A splash screen may go before the first real window comes.
    const isReadable = (views: View[]): boolean =>
      (views.length > 0 || first.length === 0) &&
      views.every((view) => view.window.transient || (wantsContents ? !isBare(view) : view.nodes.length > 0));
    const { last } = await untilStill(first, {
      look: () => deadline.race(look(), awaited),
      differs: (earlier, later) => !isReadable(later) || shapeOf(later) !== shapeOf(earlier),
      quiet: stillTime,
      limit: patience,
      pause: (left) => sleep(left, signal),
    });
    return last;
  });
}

/** Performs a step as a plan writes it, which needs no effect here, and gives what came of it. */
export async function tryStep(session: AppSession, step: object, rest?: Rest): Promise<View[]> {
  const yaml = readValue([step], textOfValue([step]), 'step');
  const [parsed] = buildSteps(steps.parse(yaml.value, parsing), [], yaml) as [Step];
  await session.perform({ ...parsed, timeout: stepLimit });
  return viewsAtRest(session, rest);
}

/** The elements that were not there before. */
export function newNodes(before: readonly View[], after: readonly View[]): { view: View; node: TreeNode }[] {
  const known = new Set(before.flatMap(({ nodes }) => nodes.map(({ ref }) => ref)));
  return after.flatMap((view) => view.nodes.filter(({ ref }) => !known.has(ref)).map((node) => ({ view, node })));
}

export const withoutPopups = (views: readonly View[]): View[] => views.filter(({ window }) => !window.transient);

/** The largest window, of those with a menu bar if there are any. */
export function mainOf(views: readonly View[]): View | undefined {
  const bySize = withoutPopups(views).toSorted((a, b) => areaOf(b.window.bounds) - areaOf(a.window.bounds));
  return bySize.find(({ nodes }) => nodes.some((node) => roleOf(node) === 'menubar')) ?? bySize[0];
}

/** Whether its tree says nothing, so that only its pixels can. */
export const isBare = ({ nodes }: View): boolean =>
  nodes.every(({ parent, facts }) => !parent || facts.role?.isChrome || !(facts.name || facts.value));
