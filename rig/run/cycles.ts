import { now } from '../base/deadline.js';
import { asFault } from '../base/fault.js';
import { MarkTally } from '../checks/mark-tally.js';
import type { PassRecord, Place, Verdict } from '../model/result.js';
import type { Session } from '../session/session.js';
import { runSteps, type Stage } from '../steps/run-steps.js';

/** What makes one kind of pass differ from another. Cycles count from 1, warm-up included; 0 is the launch and `setup`. */
export interface PassKind {
  name: string;
  warmup: number;
  cycles: number;
  onMeasure?(name: string, value: number, cycle: number): void;
  environment?(planned: Record<string, string>): Record<string, string>;
  tool?: Tool;
  /** A last look at the app, once a failure is on record. */
  onFailure?(session: Session): Promise<void>;
}

/** Something that looks at the app around the measured cycles. Its trouble is reported as `check`. */
interface Tool {
  check: string;
  begin(session: Session): Promise<void>;
  afterCycle?(session: Session, measured: number): Promise<void>;
  end(session: Session): Promise<void>;
}

/** Runs `setup` and the cycles. Returns the checks that do not end a pass when they fail. */
export async function runCycles(
  session: Session,
  kind: PassKind,
  record: PassRecord,
  onPlace: (place: Place) => void,
): Promise<Verdict[]> {
  const { run, scenario, app, signal } = session;
  const { tool, warmup, cycles } = kind;
  const marks = session.hasMarks ? new MarkTally(session.marks, scenario.marks, signal) : undefined;
  let cycle = 0;
  const stage: Stage = {
    session,
    onStep: ({ line }, step) => onPlace({ line, step, cycle: cycle || undefined }),
    onMeasure: (name, value) => kind.onMeasure?.(name, value, cycle),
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

  await session.startLoad();
  await runSteps(scenario.setup, stage);
  await as('marks', () => marks?.beginCycles());
  let measuringSince = 0;
  for (cycle = 1; cycle <= warmup + cycles; cycle += 1) {
    if (cycle === warmup + 1) {
      await as(tool?.check, () => tool?.begin(session));
      marks?.beginMeasuring();
      measuringSince = now();
    }
    session.enterCycle(cycle);
    const start = now();
    await runSteps(scenario.steps, stage);
    stage.onMeasure('cycle', now() - start);
    await as(`marks of cycle ${cycle}`, () => marks?.endCycle(stage.onMeasure));
    record[cycle <= warmup ? 'warmup' : 'cycles'].completed += 1;
    if (cycle > warmup) record.measuredMs = Math.round((now() - measuringSince) * 1000) / 1000;
    await app?.scene.finder.tidy();
    await app?.requireClearDesktop(cycle === warmup + cycles);
    if (cycle > warmup) await as(tool?.check, () => tool?.afterCycle?.(session, cycle - warmup));
    run.emit({ type: 'cycle-finished', scenario: scenario.name, pass: record });
  }
  await as(tool?.check, () => tool?.end(session));
  await as('marks', () => marks?.endCycles());
  // A tool can disturb what a gauge counts.
  return tool ? [] : ((await marks?.judgeGauges()) ?? []);
}
