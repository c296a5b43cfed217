import { quote } from '../base/words.js';
import type { Image } from '../model/image.js';
import type { Appearance, Scenario } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import type { AppWindow } from '../model/windows.js';
import type { examine } from './pixels.js';
import { notMeasured, shown } from './verdict.js';

const lumaLimits = { light: 150, dark: 100 };

export interface Capture extends ReturnType<typeof examine> {
  image: Image;
  /** It is empty only if what it shows is a title bar. */
  isUnsure: boolean;
}

export const suits = (appearance: Appearance | undefined, { luma }: Capture): boolean =>
  appearance === 'light' ? luma > lumaLimits.light : appearance !== 'dark' || luma < lumaLimits.dark;

/** What an empty capture says of a window. */
export function judgeEmpty(name: string, { title }: AppWindow, { emptiness, isUnsure }: Capture): Verdict {
  if (!isUnsure) return { name, status: 'failed', reason: `The capture of ${quote(title)} is ${emptiness}.` };
  return {
    name,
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
): Verdict {
  const name = 'appearance';
  if (capture.emptiness) return judgeEmpty(name, window, capture);
  if (appearance === 'light' || appearance === 'dark') {
    const isShown = suits(appearance, capture);
    const limit = `${appearance === 'light' ? 'over' : 'under'} ${lumaLimits[appearance]}`;
    const seen = `${quote(window.title)} is ${isShown ? '' : 'not '}${appearance}: its mean luma is ${Math.round(capture.luma)}, and ${appearance} is ${limit}.`;
    if (isShown) return shown(name, seen, capture.image.pixels);
    return doubt ? { name, status: 'blocked', reason: `${seen} ${doubt}` } : { name, status: 'failed', reason: seen };
  }
  if (doubt) return { name, status: 'blocked', reason: doubt };
  if (by === 'app' && !hasBaseline)
    return {
      name,
      status: 'blocked',
      reason: `Nothing shows that the app set itself to ${appearance}. Add a screenshot with a baseline.`,
    };
  const setting = `The appearance is ${appearance}, as the ${by} set it.`;
  return hasBaseline
    ? shown(name, `${setting} A baseline shows whether the app follows it.`, capture.image.pixels)
    : notMeasured(name, `whether the app follows the appearance. ${setting} Only a baseline can show that.`);
}
