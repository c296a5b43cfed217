import { now } from '../base/clock.js';
import type { Deadline } from '../base/deadline.js';
import { asFault, blocked, type Fault, failed, ifAnswered } from '../base/fault.js';
import { getOrInsert } from '../base/maps.js';
import { count, quote } from '../base/words.js';
import { shown } from '../checks/verdict.js';
import { eventsOf, type SessionEvent } from '../events/events.js';
import type { AppUnderTest } from '../model/plan.js';
import { appliesTo } from '../model/platform.js';
import { allSteps, type PlanStep, type Step } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { windowsNamedBy } from '../steps/windows-named.js';
import type { Scene } from '../ui/scene.js';
import type { SessionState } from './workspace.js';

type Rule = AppUnderTest['dismiss'][number];

/** A shorter wait is not looked into, so that its time is not disturbed. */
const lookInterval = 100;
/** A window that has had this long to show what a rule's `has` asks for is some other window. */
const fillTime = 2000;
/** A window that is found this soon after an input may have been there before it. */
const inTheWayTime = 500;
const mostInOneWait = 5;

/** A scenario that names such a window is about it, so its rule does not apply. */
export function rulesBeside(rules: readonly Rule[], steps: readonly PlanStep[]): Rule[] {
  const named = allSteps(steps).flatMap((step) => windowsNamedBy(step, []).map(([name]) => name));
  return rules.filter((rule) => !named.includes(rule.in));
}

/** Closes the windows under `dismiss` whenever they turn up, and reports that it has. */
export class Dismissals {
  private rules: Rule[];
  /** By window name. */
  private readonly tally = new Map<string, number>();
  /** By window id: until when it may yet come to show what a rule's `has` asks for. */
  private readonly fillsUntil = new Map<string, number>();
  private running?: Promise<void>;
  /** Why the latest dismissal failed. */
  private fault?: unknown;

  constructor(
    private readonly session: SessionState,
    private readonly perform: (rule: Rule) => Promise<unknown>,
  ) {
    const { context, subject, stopwatch } = session;
    this.rules = subject.dismiss.filter((rule) => appliesTo(rule, context.host.system.platform));
    stopwatch.log.subscribe((event) => {
      if (event.type === 'window-awaited' && this.rules.length > 0) this.fillsUntil.set(event.id, -Infinity);
    });
  }

  /** Of a script, it is known only now which windows it names. */
  leaveAlone(step: Step): void {
    if (this.rules.length > 0) this.rules = rulesBeside(this.rules, [step]);
  }

  /** Looks during each long wait of a deadline, and gives a function that looks at once and says whether it found any. */
  during(scene: Scene, deadline: Deadline): () => Promise<boolean> {
    if (this.rules.length === 0) return async () => false;
    let lookedAt = now();
    let dismissed = 0;
    const dismissAll = async (): Promise<void> => {
      for (let rule = await this.due(scene); rule; rule = await this.due(scene)) {
        if (++dismissed > mostInOneWait) throw failed(`${quote(rule.in)} came back each time that it was dismissed.`);
        deadline.note(`dismissing ${quote(rule.in)}`);
        await this.session.stopwatch.offClock('dismissal', () => this.dismiss(rule));
      }
      lookedAt = now();
    };
    // Waits run side by side, and none may go on while a window is being dismissed.
    const look = (): Promise<void> =>
      (this.running ??= dismissAll()
        .catch((error: unknown) => {
          this.fault = error;
          throw error;
        })
        .finally(() => {
          this.running = undefined;
        }));
    deadline.beforeProbe = async () => (this.running || now() - lookedAt >= lookInterval ? look() : undefined);
    return async () => {
      const earlier = dismissed;
      await look();
      return dismissed > earlier;
    };
  }

  /** An input has not been shown to have no effect if a prompt may have taken it. `events` are its step's. */
  blame(fault: Fault, events: readonly SessionEvent[]): Fault {
    const [input] = eventsOf('input', events);
    if (!input || fault.status !== 'failed' || fault.code !== 'no-effect' || fault === this.fault) return fault;
    const wasInTheWay = eventsOf('off-clock', events).some(
      ({ work, from }) => work === 'dismissal' && from >= input.at && from - input.at < inTheWayTime,
    );
    if (!wasInTheWay) return fault;
    const doubt =
      'A window under "dismiss" came up just as the input was sent, and may have taken it. Keep the app from showing that, or await it in a step.';
    return blocked(`${fault.message}\n${doubt}`, fault.code);
  }

  /** Those of the windows that no rule means. */
  async without(scene: Scene, windows: readonly AppWindow[]): Promise<AppWindow[]> {
    const meant = await Promise.all(this.rules.map((rule) => this.meantBy(scene, rule, windows)));
    return windows.filter((window) => !meant.flat().includes(window));
  }

  private async due(scene: Scene): Promise<Rule | undefined> {
    const windows = (await ifAnswered(scene.windows())) ?? [];
    for (const id of this.fillsUntil.keys())
      if (!windows.some((window) => window.id === id)) this.fillsUntil.delete(id);
    for (const rule of this.rules) if ((await this.meantBy(scene, rule, windows)).length > 0) return rule;
    return undefined;
  }

  private async meantBy({ named }: Scene, { in: name }: Rule, windows: readonly AppWindow[]): Promise<AppWindow[]> {
    const isNew = ({ id }: AppWindow): boolean => now() < getOrInsert(this.fillsUntil, id, () => now() + fillTime);
    const candidates = named.asksApp(name) ? windows.filter(isNew) : windows;
    const found = await Promise.all(candidates.map((window) => ifAnswered(named.among(name, [window]))));
    return found.flatMap((one) => one ?? []);
  }

  private async dismiss(rule: Rule): Promise<void> {
    const { session, tally, perform } = this;
    const { in: name, line } = rule;
    await perform(rule).catch((error: unknown) => {
      const fault = asFault(error);
      fault.message = `${quote(name)} could not be dismissed as line ${line} says. ${fault.message}`;
      throw fault;
    });
    const times = (tally.get(name) ?? 0) + 1;
    tally.set(name, times);
    const reason = `Dismissed ${quote(name)} ${times === 1 ? 'once' : count(times, 'time')}.`;
    session.softChecks.record({ ...shown(`dismissal of ${name}`, reason, { length: times }), place: { line } });
  }
}
