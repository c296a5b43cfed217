import { quote } from '../base/words.js';
import type { Image } from '../model/image.js';
import type { Appearance, Scenario } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import type { examine } from './pixels.js';

const lumaLimits = { light: 150, dark: 100 };

export interface Capture extends ReturnType<typeof examine> {
  image: Image;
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

/** In points: that of a window with a toolbar. */
export const tallestTitleBar = 52;

export interface AppearanceSetting {
  appearance: Appearance;
  by: Scenario['appearanceBy'];
  /** Why what the rig set may not have reached the app. */
  doubt?: string;
  hasBaseline: boolean;
}

export function judgeAppearance(
  window: AppWindow,
  capture: Capture,
  { appearance, by, doubt, hasBaseline }: AppearanceSetting,
): Omit<Verdict, 'name'> {
  if (capture.emptiness) return judgeEmpty(window, capture);
  if (appearance === 'light' || appearance === 'dark') {
    const isShown = suits(appearance, capture);
    const limit = `${appearance === 'light' ? 'over' : 'under'} ${lumaLimits[appearance]}`;
    const seen = `${quote(window.title)} is ${isShown ? '' : 'not '}${appearance}: its mean luma is ${Math.round(capture.luma)}, and ${appearance} is ${limit}.`;
    if (isShown) return { status: 'passed', reason: seen };
    return doubt ? { status: 'blocked', reason: `${seen} ${doubt}` } : { status: 'failed', reason: seen };
  }
  if (doubt) return { status: 'blocked', reason: doubt };
  if (by === 'app' && !hasBaseline)
    return {
      status: 'blocked',
      reason: `Nothing shows that the app set itself to ${appearance}. Add a screenshot with a baseline.`,
    };
  const reason = `The appearance is ${appearance}, as the ${by} set it. Only a baseline can show that the app follows it.`;
  return { status: 'passed', reason, ...(!hasBaseline && { warning: true }) };
}
