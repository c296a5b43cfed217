import { setTimeout as sleep } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { Deadline, now } from '../base/deadline.js';
import { quote } from '../base/words.js';
import { decode, examine, examineUnder, type Pixels } from '../checks/pixels.js';
import { type Appearance, stepsOf } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import { tallestTitleBar, titleBarHeight } from '../ui/title-bar.js';
import type { Session } from './session.js';

const lumaLimits = { light: 150, dark: 100 };
const paintTime = 3000;
const captureLimit = 20_000;
const retryPause = 50;

export interface Capture extends ReturnType<typeof examine> {
  png: Buffer;
  pixels: Pixels;
  /** It is empty only if what it shows is a title bar. */
  isUnsure: boolean;
}

export const suits = (appearance: Appearance | undefined, { luma }: Capture): boolean =>
  appearance === 'light' ? luma > lumaLimits.light : appearance !== 'dark' || luma < lumaLimits.dark;

/** What an empty capture says of a window. */
export function judgeEmpty({ title }: AppWindow, { emptiness, isUnsure }: Capture): Pick<Verdict, 'status' | 'reason'> {
  if (!isUnsure) return { status: 'failed', reason: `The capture of ${quote(title)} is ${emptiness}.` };
  return {
    status: 'blocked',
    reason: `The capture of ${quote(title)} shows nothing under its top ${tallestTitleBar} points, and the window does not tell accessibility whether those are its title bar.`,
  };
}

/** The checks of how the app looks and what it tells assistive tools. One that fails does not end the pass. */
export class Inspection {
  private readonly verdicts = new Map<string, Verdict>();
  private readonly files = new Map<string, string>();

  constructor(
    private readonly session: Session,
    readonly updatesBaselines: boolean,
  ) {}

  /** A check that has failed keeps its first evidence, and is not made again. */
  isSettled(name: string): boolean {
    return (this.verdicts.get(name)?.status ?? 'passed') !== 'passed';
  }

  record(verdict: Verdict): void {
    const hidesWarning = verdict.status === 'passed' && this.verdicts.get(verdict.name)?.warning;
    if (!this.isSettled(verdict.name) && !hidesWarning) this.verdicts.set(verdict.name, verdict);
  }

  /** Each cycle's picture takes the place of the one before. */
  async keep(name: string, png: Buffer): Promise<string> {
    const file = this.files.get(name) ?? this.session.newFile('evidence', name, 'png');
    this.files.set(name, file);
    await writeFileAtomic(this.session.run.folder.absolute(file), png);
    return file;
  }

  /** A window is painted some time after it appears. Gives the first capture that is right, or else the last. */
  async capture(
    window: AppWindow,
    patience: number,
    signal: AbortSignal,
    isRight = async (_: Capture) => true,
  ): Promise<Capture> {
    const { launched, scenario } = this.session;
    let titleBar: number | undefined;
    for (const start = now(); ; await sleep(retryPause, undefined, { signal })) {
      titleBar ??= await titleBarHeight(launched.scene.driver, window);
      const png = await launched.scene.driver.windows.capture(window);
      const pixels = await decode(png);
      const seen = titleBar === 0 ? examine(pixels) : examineUnder(pixels, titleBar ?? tallestTitleBar, window.bounds);
      const isUnsure = titleBar === undefined && seen.emptiness !== undefined && !examine(pixels).emptiness;
      const capture = { png, pixels, isUnsure, ...seen };
      const isDone = !capture.emptiness && (await isRight(capture)) && suits(scenario.appearance, capture);
      if (isDone || now() - start > patience) return capture;
    }
  }

  async judgeAppearance(window: AppWindow, capture: Capture): Promise<void> {
    const { appearance, appearanceBy } = this.session.scenario;
    const name = 'appearance';
    const isShown = suits(appearance, capture) && !capture.emptiness;
    if (!appearance || this.isSettled(name) || (isShown && this.verdicts.has(name))) return;
    const doubt = appearanceBy === 'rig' ? await this.session.launched.launch.appearanceDoubt?.() : undefined;
    const picture = await this.keep(name, capture.png);
    const title = quote(window.title);
    if (capture.emptiness) {
      this.record({ name, ...judgeEmpty(window, capture), picture });
    } else if (appearance === 'light' || appearance === 'dark') {
      const limit = `${appearance === 'light' ? 'over' : 'under'} ${lumaLimits[appearance]}`;
      const seen = `${title} is ${isShown ? '' : 'not '}${appearance}: its mean luma is ${Math.round(capture.luma)}, and ${appearance} is ${limit}.`;
      const status = isShown ? 'passed' : doubt ? 'blocked' : 'failed';
      this.record({ name, status, reason: status === 'blocked' ? `${seen} ${doubt}` : seen, picture });
    } else {
      const hasBaseline = stepsOf(this.session.scenario).some(
        ({ action }) => action.kind === 'screenshot' && action.baseline,
      );
      const obstacle =
        doubt ??
        (appearanceBy === 'app' &&
          !hasBaseline &&
          `Nothing shows that the app set itself to ${appearance}. Add a screenshot with a baseline.`);
      const reason =
        obstacle ||
        `The appearance is ${appearance}, as the ${appearanceBy} set it. Only a baseline can show that the app follows it.`;
      this.record({
        name,
        status: obstacle ? 'blocked' : 'passed',
        reason,
        picture,
        ...(!obstacle && !hasBaseline && { warning: true }),
      });
    }
  }

  /** Looks at the first window that the app shows. */
  async checkAppearanceOnce(): Promise<void> {
    const { scenario, app, signal } = this.session;
    const window = scenario.appearance && !this.verdicts.has('appearance') && (await app?.scene.frontWindow());
    if (!window) return;
    await Deadline.within(captureLimit, signal, async (deadline) => {
      const capture = this.capture(window, paintTime, deadline.signal);
      await this.judgeAppearance(window, await deadline.race(capture, { unmet: 'The capture did not finish' }));
    });
  }

  results(complete: boolean): Verdict[] {
    const { appearance } = this.session.scenario;
    if (complete && appearance && !this.verdicts.has('appearance'))
      this.record({
        name: 'appearance',
        status: 'blocked',
        reason: `No window showed, so nothing was seen to be ${appearance}.`,
      });
    return [...this.verdicts.values()];
  }
}
