import { Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import { type Capture, judgeAppearance, suits } from '../checks/appearance.js';
import type { Image } from '../model/image.js';
import { toPng } from '../model/image-codec.js';
import type { Appearance, Plan, Scenario } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { Baseline } from '../results/baseline.js';
import { writeResultFile } from '../results/write.js';
import type { Listener } from '../session/listener.js';
import type { RunningApp } from '../session/running-app.js';
import type { Session } from '../session/session.js';
import type { VisualChecks } from '../steps/context.js';
import { captureUntil } from '../ui/capture.js';

const paintTime = 3000;
const captureLimit = 20_000;

export interface VisualSettings {
  plan: Plan;
  scenario: Scenario;
  /** With `--update-baselines`, those that this run has brought up to date. A second picture is held to the first. */
  updated?: Set<string>;
}

/** Takes a session's pictures, and holds them to the scenario's appearance. */
export class SessionVisuals implements VisualChecks, Listener {
  readonly appearance?: Appearance;
  private readonly files = new Map<string, string>();

  constructor(
    private readonly session: Session,
    private readonly settings: VisualSettings,
  ) {
    this.appearance = settings.scenario.appearance;
  }

  capture(
    window: AppWindow,
    patience: number,
    signal: AbortSignal,
    isRight = async (_: Capture) => true,
  ): Promise<Capture> {
    const isDone = async (capture: Capture): Promise<boolean> =>
      (await isRight(capture)) && suits(this.appearance, capture);
    return captureUntil(this.session.launched.scene.driver, window, patience, signal, isDone);
  }

  async keep(name: string, image: Image): Promise<string> {
    const file = this.files.get(name) ?? this.session.workspace.newFile('evidence', name, 'png');
    this.files.set(name, file);
    writeResultFile(this.session.context.folder.absolute(file), await toPng(image));
    return file;
  }

  baselineOf(screenshot: string): Baseline {
    const { plan, scenario } = this.settings;
    return new Baseline(plan, this.session.context.host.system.platform, scenario, screenshot);
  }

  claimUpdate({ name }: Baseline): 'due' | 'done' | undefined {
    const { updated } = this.settings;
    return updated && (updated.size === updated.add(name.toLowerCase()).size ? 'done' : 'due');
  }

  async judgeAppearance(window: AppWindow, capture: Capture): Promise<void> {
    const { appearance } = this;
    const { softChecks } = this.session;
    const { scenario } = this.settings;
    const name = 'appearance';
    const isShown = suits(appearance, capture) && !capture.emptiness;
    if (!appearance || softChecks.isSettled(name) || (isShown && softChecks.has(name))) return;
    const by = scenario.appearanceBy;
    const doubt = by === 'rig' ? await this.session.launched.launch.appearanceDoubt?.() : undefined;
    const hasBaseline = stepsOf(scenario).some(({ action }) => action.written.baseline);
    const verdict = judgeAppearance(window, capture, { appearance, by, doubt, hasBaseline });
    softChecks.record({ ...verdict, picture: await this.keep(name, capture.image) });
  }

  beforeQuit(_: RunningApp, isLast: boolean): void {
    const { softChecks } = this.session;
    if (!isLast || !this.appearance || softChecks.has('appearance')) return;
    const reason = `No window showed, so nothing was seen to be ${this.appearance}.`;
    softChecks.record({ name: 'appearance', status: 'blocked', reason });
  }

  /** Looks at the first window that the app shows. */
  async afterStep(): Promise<void> {
    const { softChecks, signal } = this.session;
    if (!this.appearance || softChecks.has('appearance')) return;
    await Deadline.within(captureLimit, signal, async (deadline) => {
      const window = await deadline.race(ifAnswered(this.session.launched.scene.frontWindow()), {
        unmet: 'The capture did not finish',
      });
      if (window)
        await this.judgeAppearance(window, await deadline.race(this.capture(window, paintTime, deadline.signal)));
    });
  }
}
