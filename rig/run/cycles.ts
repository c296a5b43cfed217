import { now } from '../base/clock.js';
import { asCheck } from '../base/fault.js';
import { MarkTally } from '../checks/mark-tally.js';
import type { Scenario } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { PassRecord, Place } from '../model/scenarios-file.js';
import type { Job } from '../ports/instruments.js';
import type { SessionOptions } from '../session/options.js';
import type { Session } from '../session/session.js';
import { confirmAfterTool, searchBeforeTool } from './confirm.js';
import { startLoad } from './load.js';
import type { StepRunner } from './step-runner.js';

/** What makes one kind of pass differ from another. Cycles count from 1, warm-up included. */
export interface PassKind {
  name: string;
  warmup: number;
  cycles: number;
  /** How many launches are counted, if more than one. */
  launches?: number;
  /** They share one home, after a first that is not counted. */
  keepsHome?: boolean;
  options?: Partial<SessionOptions>;
  /** Adds the pass's own listeners. */
  watch?(session: Session, turn: LaunchTurn): void;
  /** Only a run's timing pass checks how the app looks: that would disturb a tool, and repeat itself. */
  takesPictures?: boolean;
  tool?: Tool;
}

export interface LaunchTurn extends Pick<SessionOptions, 'keptHome'> {
  /** From 1, a first launch that is not counted included. Absent in a pass that has only one. */
  launch?: number;
  /** Otherwise all its cycles count as warm-up. */
  isCounted: boolean;
}

/** Something that looks at the app around the measured cycles. Its trouble is reported as `check`. */
interface Tool {
  check: string;
  /** Comes before the last cycle of the warm-up, in which the app is then asked as little as in the measured ones. */
  settle?(session: Session): Promise<void>;
  begin(session: Session): Promise<void>;
  afterStep?(session: Session, place: Place): Promise<void>;
  afterCycle?(session: Session, measured: number): Promise<void>;
  end(session: Session): Promise<void>;
}

/** What a tool needs to look at the app. */
export const jobFor = ({ launched, signal, workspace, context }: Session, limit?: number): Job => ({
  host: context.host,
  limit,
  target: launched.owner,
  processes: async () => [
    ...(await launched.processes.look()),
    ...launched.processes.ended.map(({ process }) => process),
  ],
  signal,
  privateFile: (name, extension) => context.folder.absolute(workspace.newFile('private', name, extension)),
});

/** Runs `setup` and the cycles. Returns the checks that do not end a pass when they fail. */
export async function runCycles(
  session: Session,
  steps: StepRunner,
  scenario: Scenario,
  { tool, warmup, cycles }: PassKind,
  record: PassRecord,
  isCounted: boolean,
  onCycle: () => void,
): Promise<Verdict[]> {
  const { workspace, log, signal } = session;
  const marks = workspace.hasMarks ? new MarkTally(workspace.marks, scenario.marks, signal) : undefined;
  const withTool = (work: (tool: Tool) => unknown): Promise<unknown> =>
    asCheck(tool?.check, signal, () => tool && work(tool));
  const finishLoad = await startLoad(session, scenario);
  await steps.run();
  await asCheck('marks', signal, () => marks?.beginCycles());

  let measuringSince = 0;
  const measuredBefore = record.measuredMs ?? 0;
  const last = warmup + cycles;
  const firstUnderTool = tool?.settle ? warmup : warmup + 1;
  for (let cycle = 1; cycle <= last; cycle += 1) {
    if (tool && cycle >= firstUnderTool) {
      await searchBeforeTool(session);
      session.app?.setMeasured(true);
    }
    if (cycle === warmup) await withTool(({ settle }) => settle?.(session));
    if (cycle === warmup + 1) {
      await withTool(({ begin }) => begin(session));
      marks?.beginMeasuring();
      measuringSince = now();
    }
    await steps.run(cycle);
    await asCheck(`marks of cycle ${cycle}`, signal, () =>
      marks?.endCycle((name, value) => log.add({ type: 'sample', name, value })),
    );
    log.add({ type: 'cycle-ended' });

    const isMeasured = cycle > warmup && isCounted;
    record[isMeasured ? 'cycles' : 'warmup'].completed += 1;
    if (isMeasured) record.measuredMs = Math.round((measuredBefore + now() - measuringSince) * 1000) / 1000;
    await session.tidy(cycle === last);
    if (cycle > warmup) await withTool(({ afterCycle }) => afterCycle?.(session, cycle - warmup));
    onCycle();
  }
  // A locked screen spoils a launch without cycles too.
  if (last === 0) await session.tidy(true);
  await withTool(({ end }) => end(session));
  await asCheck('marks', signal, () => marks?.endCycles());
  // A tool can disturb what a gauge counts.
  const gauges = tool ? [] : ((await marks?.judgeGauges()) ?? []);
  await finishLoad();
  if (tool) await asCheck('confirmation', signal, () => confirmAfterTool(session));
  return gauges;
}
