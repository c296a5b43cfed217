import { Deadline } from '../base/deadline.js';
import { ifAnswered } from '../base/fault.js';
import type { Capture } from '../checks/appearance.js';
import { judgeAppearance, suits } from '../checks/appearance.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { Image } from '../model/image.js';
import { toPng } from '../model/image-codec.js';
import type { Appearance } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import type { AppWindow } from '../model/windows.js';
import { Baseline } from '../results/baseline.js';
import { writeResultFile } from '../results/write.js';
import type { VisualChecks } from '../steps/context.js';
import { captureUntil } from '../ui/capture.js';
import type { RunningApp } from './running-app.js';
import type { SessionContext, SessionSettings } from './settings.js';
import type { Workspace } from './workspace.js';

const paintTime = 3000;
const captureLimit = 20_000;

/** Takes a session's pictures, and holds them to the scenario's appearance. */
export class SessionVisuals implements VisualChecks {
  readonly appearance?: Appearance;
  private readonly files = new Map<string, string>();

  constructor(
    private readonly context: SessionContext,
    private readonly settings: SessionSettings,
    private readonly workspace: Workspace,
    private readonly app: RunningApp,
    private readonly softChecks: SoftChecks,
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
    return captureUntil(this.app.scene.driver, window, patience, signal, isDone);
  }

  async keep(name: string, image: Image): Promise<string> {
    const file = this.files.get(name) ?? this.workspace.newFile('evidence', name, 'png');
    this.files.set(name, file);
    writeResultFile(this.context.folder.absolute(file), await toPng(image));
    return file;
  }

  baselineOf(screenshot: string): Baseline {
    const { plan, host } = this.context;
    return new Baseline(plan, host.system.platform, this.settings.scenario, screenshot);
  }

  claimUpdate({ name }: Baseline): 'due' | 'done' | undefined {
    if (!this.settings.visual?.updatesBaselines) return undefined;
    const { updatedBaselines } = this.context;
    return updatedBaselines.size === updatedBaselines.add(name.toLowerCase()).size ? 'done' : 'due';
  }

  async judgeAppearance(window: AppWindow, capture: Capture): Promise<void> {
    const { appearance, softChecks } = this;
    const { scenario } = this.settings;
    const name = 'appearance';
    const isShown = suits(appearance, capture) && !capture.emptiness;
    if (!appearance || softChecks.isSettled(name) || (isShown && softChecks.has(name))) return;
    const by = scenario.appearanceBy;
    const doubt = by === 'rig' ? await this.app.launch.appearanceDoubt?.() : undefined;
    const hasBaseline = stepsOf(scenario).some(({ action }) => action.written.baseline);
    const verdict = judgeAppearance(window, capture, { appearance, by, doubt, hasBaseline });
    softChecks.record({ name, ...verdict, picture: await this.keep(name, capture.image) });
  }

  /** Looks at the first window that the app shows. */
  async checkAppearanceOnce(signal: AbortSignal): Promise<void> {
    if (!this.appearance || this.softChecks.has('appearance')) return;
    await Deadline.within(captureLimit, signal, async (deadline) => {
      const window = await deadline.race(ifAnswered(this.app.scene.frontWindow()), {
        unmet: 'The capture did not finish',
      });
      if (window)
        await this.judgeAppearance(window, await deadline.race(this.capture(window, paintTime, deadline.signal)));
    });
  }
}
