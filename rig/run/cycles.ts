import { now } from '../base/clock.js';
import { asFault } from '../base/fault.js';
import { MarkTally } from '../checks/mark-tally.js';
import type { PlatformName } from '../model/platform.js';
import { appliesTo } from '../model/platform.js';
import type { PassRecord, Place, Verdict } from '../model/result.js';
import type { PlanStep, Step } from '../model/steps.js';
import { isRepeat } from '../model/steps.js';
import type { Job } from '../ports/instruments.js';
import type { AppSession } from '../session/app-session.js';
import type { Sample } from '../session/observations.js';
import type { NextStep } from '../session/pending-input.js';
import type { SessionSettings } from '../session/settings.js';
import type { CachePolicy } from '../ui/finder.js';
import { confirmAfterTool } from './confirm.js';
import { startLoad } from './load.js';
import { ScriptRunner } from './script.js';

/** In a pass without a tool, the cache is confirmed in every cycle with a multiple of this number, and in the last. */
const confirmationInterval = 10;
const confirming: CachePolicy = { confirms: true, sparesApp: false };

/** What makes one kind of pass differ from another. Cycles count from 1, warm-up included; 0 is the launch and `setup`. */
export interface PassKind extends Pick<SessionSettings, 'environment' | 'explores' | 'keptHome'> {
  name: string;
  warmup: number;
  cycles: number;
  /** Even the cycles after the warm-up count as warm-up. */
  isUncounted?: boolean;
  onSample?(sample: Sample, cycle: number): void;
  /** Gets the time of each measured cycle, its marks included, without rests and waits for frames. */
  onPace?(milliseconds: number): void;
  tool?: Tool;
  /** A last look at the app, once a failure is on record. */
  onFailure?(session: AppSession): Promise<void>;
}

/** Something that looks at the app around the measured cycles. Its trouble is reported as `check`. */
interface Tool {
  check: string;
  /** Comes before the last cycle of the warm-up, which then spares the app as the measured ones do. */
  settle?(session: AppSession): Promise<void>;
  begin(session: AppSession): Promise<void>;
  afterStep?(session: AppSession, place: Required<Pick<Place, 'line' | 'step' | 'cycle'>>): Promise<void>;
  afterCycle?(session: AppSession, measured: number): Promise<void>;
  end(session: AppSession): Promise<void>;
}

/** What a tool needs to look at the app. */
export const jobFor = ({ launched, signal, workspace, context, settings }: AppSession): Job => ({
  host: context.host,
  limit: settings.scenario.memory?.timeout,
  target: launched.owner,
  processes: async () => [
    ...(await launched.processes.look()),
    ...launched.processes.ended.map(({ process }) => process),
  ],
  signal,
  privateFile: (name, extension) => context.folder.absolute(workspace.newFile('private', name, extension)),
});

/** Each step to perform, with its number: "3" or, inside a `repeat`, "3.2". */
function* unrolled(steps: readonly PlanStep[], platform: PlatformName, prefix = ''): Generator<[Step, string]> {
  for (const [index, step] of steps.entries()) {
    const number = `${prefix}${index + 1}`;
    if (!appliesTo(step, platform)) continue;
    if (!isRepeat(step)) yield [step, number];
    else for (let round = 0; round < step.times; round += 1) yield* unrolled(step.steps, platform, `${number}.`);
  }
}

function* withNext<T>(items: Iterable<T>): Generator<[T, T?]> {
  let waiting: [T] | undefined;
  for (const item of items) {
    if (waiting) yield [waiting[0], item];
    waiting = [item];
  }
  if (waiting) yield waiting;
}

/** Runs `setup` and the cycles. Returns the checks that do not end a pass when they fail. */
export async function runCycles(
  session: AppSession,
  kind: PassKind,
  record: PassRecord,
  { onPlace, onCycle }: { onPlace(place: Place): void; onCycle(): void },
): Promise<Verdict[]> {
  const {
    context,
    settings: { scenario },
    workspace,
    signal,
    stopwatch,
  } = session;
  const { tool, warmup, cycles } = kind;
  const marks = workspace.hasMarks ? new MarkTally(workspace.marks, scenario.marks, signal) : undefined;
  const [scriptedSetup, scriptedSteps] = (['setup', 'steps'] as const).map((part) => {
    const script = scenario.scripts[part];
    return script && new ScriptRunner(session, part, script);
  });
  /** Cycle 0 is `setup`. */
  const runSteps = async (cycle: number, policy = confirming, onSample = kind.onSample): Promise<void> => {
    const perform = async (step: Step, number: string, next: NextStep): Promise<void> => {
      for (const sample of await session.perform(step, next)) onSample?.(sample, cycle);
      if (policy.sparesApp)
        await as(tool?.check, () => tool?.afterStep?.(session, { line: step.line, step: number, cycle }));
    };
    session.beginCycle(cycle || undefined, policy);
    await (cycle === 0 ? scriptedSetup : scriptedSteps)?.run(cycle, { onPlace, perform });
    const steps = cycle === 0 ? scenario.setup : scenario.steps;
    for (const [[step, number], next] of withNext(unrolled(steps, context.host.system.platform))) {
      onPlace({ line: step.line, step: number, cycle: cycle || undefined });
      await perform(step, number, next?.[0]);
    }
  };
  const as = async (check: string | undefined, work: () => unknown): Promise<void> => {
    try {
      await work();
    } catch (error) {
      const fault = asFault(signal.aborted ? signal.reason : error);
      fault.check ??= check;
      throw fault;
    }
  };

  const finishLoad = await startLoad(session);
  await runSteps(0);
  await as('marks', () => marks?.beginCycles());
  let measuringSince = 0;
  const measuredBefore = record.measuredMs ?? 0;
  const last = warmup + cycles;
  for (let cycle = 1; cycle <= last; cycle += 1) {
    const settles = tool?.settle !== undefined && cycle === warmup;
    if (settles) await as(tool.check, () => tool.settle?.(session));
    if (cycle === warmup + 1) {
      await as(tool?.check, () => tool?.begin(session));
      marks?.beginMeasuring();
      measuringSince = now();
    }
    const sparesApp = settles || (tool !== undefined && cycle > warmup);
    const confirms = !sparesApp && (cycle === 1 || cycle === last || cycle % confirmationInterval === 0);
    const [start, startedAt] = [stopwatch.time, now()];
    await runSteps(cycle, { confirms, sparesApp });
    kind.onSample?.({ name: 'cycle', value: stopwatch.time - start, span: [startedAt, now()] }, cycle);
    await as(`marks of cycle ${cycle}`, () =>
      marks?.endCycle((name, value) => kind.onSample?.({ name, value }, cycle)),
    );
    const isMeasured = cycle > warmup && !kind.isUncounted;
    record[isMeasured ? 'cycles' : 'warmup'].completed += 1;
    if (isMeasured) kind.onPace?.(stopwatch.time - start);
    if (isMeasured) record.measuredMs = Math.round((measuredBefore + now() - measuringSince) * 1000) / 1000;
    await session.endCycle(cycle === last);
    if (cycle > warmup) await as(tool?.check, () => tool?.afterCycle?.(session, cycle - warmup));
    onCycle();
  }
  // A locked screen spoils a launch without cycles too.
  if (last === 0) await session.endCycle(true);
  await as(tool?.check, () => tool?.end(session));
  await as('marks', () => marks?.endCycles());
  // A tool can disturb what a gauge counts.
  const gauges = tool ? [] : ((await marks?.judgeGauges()) ?? []);
  await finishLoad();
  const confirmation = kind.explores
    ? []
    : await confirmAfterTool(session, () => runSteps(last + 1, confirming, () => {}));
  return [...gauges, ...confirmation];
}
