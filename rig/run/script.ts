import { asFault, blocked, Fault } from '../base/fault.js';
import { redact } from '../base/redact.js';
import { duration, quote } from '../base/words.js';
import { notMeasured, shown } from '../checks/verdict.js';
import { appliesTo } from '../model/platform.js';
import type { Verdict } from '../model/result.js';
import type { Place } from '../model/scenarios-file.js';
import type { Answer, Script, ScriptMessage } from '../model/script.js';
import type { Step } from '../model/steps.js';
import type { ScriptSteps } from '../plan/script-steps.js';
import type { Session } from '../session/session.js';
import { checksNothing } from '../steps/queries.js';
import { preparePixels } from './prepare-pixels.js';
import { ScriptInbox } from './script-inbox.js';
import type { NextStep } from './witness-rule.js';

const usualPatience = 300_000;
/** An input that is ready to go out waits this long to learn whether the next step will witness it. */
const nextStepWait = 1000;

function verdictOnTest(outcome: 'passed' | 'unknown'): Verdict {
  if (outcome === 'passed') return shown('test', "The test's own assertions passed.", [outcome]);
  const advice = 'Give "launch" the option "test" and let that close the session, or use "withApp".';
  return notMeasured(
    'test',
    `the test's own assertions. The session closed without being told how they went. ${advice}`,
  );
}

export interface ScriptHooks {
  onPlace(place: Omit<Place, 'cycle'>): void;
  /** Gives the answer, if the step is a question. */
  perform(step: Step, next: NextStep): Promise<unknown>;
}

/** Carries out a script's calls in one session. */
export class ScriptRunner {
  private readonly toldProblems = new Set<Verdict>();

  constructor(
    private readonly session: Session,
    private readonly steps: ScriptSteps,
    private readonly script: Script,
  ) {}

  /** One go through the script. Whatever ends it early is thrown, also if the script catches it. */
  async run(cycle: number, hooks: ScriptHooks): Promise<{ hasChecked: boolean; line: number }> {
    const { session, script } = this;
    const inbox = new ScriptInbox(session.signal);
    const answer = script.start(inbox.add, session.workspace, cycle);
    try {
      return { hasChecked: await this.serve(inbox, answer, hooks), line: script.line };
    } catch (error) {
      const { status, code, message: reason, callLog } = asFault(error);
      answer({ type: 'stopped', status, code, reason, callLog });
      throw error;
    }
  }

  /** Says whether a step has checked anything. */
  private async serve(
    inbox: ScriptInbox,
    answer: (answer: Answer) => void,
    { onPlace, perform }: ScriptHooks,
  ): Promise<boolean> {
    const { session, script, steps } = this;
    const { platform } = session.context.host.system;
    let number = 0;
    let hasChecked = false;
    onPlace({ line: script.line });
    while (number < (script.lastStep ?? Infinity)) {
      // The script's own time between two steps is part of the cycle.
      const message = await this.take(inbox);
      if (message.type === 'end') {
        if (message.test && !message.trouble) session.softChecks.record(verdictOnTest(message.test));
        if (!message.trouble) break;
        const { status, code, reason, thrown, stack } = message.trouble;
        onPlace(steps.sourceOf(stack));
        throw new Fault(status, thrown === undefined ? reason : `${reason} ${redact(thrown)}`, code);
      }
      const step = await session.stopwatch.offClock('script', async () => {
        const source = steps.sourceOf(message.stack);
        onPlace({ ...source, step: String(++number) });
        const parsed = steps.stepOf(message, source);
        await preparePixels(parsed, session.subject, session.context.reader);
        return parsed;
      });
      if (!appliesTo(step, platform)) {
        answer({ type: 'done' });
        continue;
      }
      let isAnswered = false;
      const value = await perform(step, async () => {
        isAnswered = true;
        for (; ; number++) {
          answer({ type: 'done', wantsNext: true });
          const next = await this.peek(inbox);
          if (!next || appliesTo(next, platform)) return next;
          inbox.drop();
        }
      });
      if (!isAnswered) answer({ type: 'done', value, problems: this.newProblems() });
      hasChecked ||= !checksNothing(step.action.kind);
    }
    return hasChecked;
  }

  private async take(inbox: ScriptInbox): Promise<Exclude<ScriptMessage, { type: 'pause' }>> {
    const { patience = usualPatience } = this.script;
    for (;;) {
      const message = await inbox.peek(patience);
      if (!message)
        throw blocked(`${quote(this.steps.part)} neither took a step nor returned within ${duration(patience)}.`);
      inbox.drop();
      if (message.type !== 'pause') return message;
    }
  }

  /** A call that is wrong is refused when its turn comes. */
  private async peek(inbox: ScriptInbox): Promise<Step | undefined> {
    const message = await inbox.peek(nextStepWait);
    if (message?.type !== 'call') return undefined;
    try {
      return this.steps.stepOf(message, this.steps.sourceOf(message.stack));
    } catch {
      return undefined;
    }
  }

  private newProblems(): Verdict[] {
    const problems = this.session.softChecks.all.filter(
      (one) => one.status !== 'passed' && !this.toldProblems.has(one),
    );
    for (const problem of problems) this.toldProblems.add(problem);
    return problems;
  }
}
