// Whether this Mac lets the rig see and reach an app, whatever that app does.

import { ifAnswered } from '../../rig/base/fault.js';
import type { LaunchedApp } from './launched-app.js';

export const regrant =
  'In System Settings > Privacy & Security > Accessibility, remove the terminal or agent that starts apprig, add it again, and restart it.';

export const secureInputRemedy =
  "Turn off Secure Keyboard Entry in your terminal's menu, and leave any password field in other apps.";

export const inputMethodRemedy = 'Choose a plain keyboard layout, such as ABC, in the Input menu.';

/** A permission can be listed as granted, and no longer work. */
export async function troubleWithTree({ ask, members }: LaunchedApp): Promise<string | undefined> {
  const own = (await members()).map(({ pid }) => pid);
  const isAnswered = await ask('otherAppAnswers', own);
  return isAnswered === false
    ? `Accessibility does not work on this Mac: no other app answers either, not even the Dock. ${regrant}`
    : undefined;
}

/** `areComposed`: the keys were such as an input method takes for itself. */
export async function troubleWithKeys(
  { ask }: LaunchedApp,
  pid: number,
  areComposed: boolean,
): Promise<string | undefined> {
  const { inputMethod, secureInput } = await ask('keyboardState');
  if (inputMethod && areComposed)
    return `An input method is active, and turns keys into its own characters before the app gets them. ${inputMethodRemedy}`;
  if (await ask('keyArrives', pid)) return undefined;
  if (!secureInput) return `Keys do not work on this Mac: one that was posted to the app never came to it. ${regrant}`;
  // A password field of the app's own hides every key from a listener, and takes them.
  if (await ifAnswered(ask('isInPasswordField', pid))) return undefined;
  return `Secure input is on, so keys cannot be shown to reach the app. ${secureInputRemedy}`;
}

export async function troubleWithPointer({ ask }: LaunchedApp): Promise<string | undefined> {
  if (await ask('pointerFollows')) return undefined;
  return `The pointer does not work on this Mac: it did not follow a move that was posted. Leave the mouse alone during a run. If nobody has touched it: ${regrant}`;
}
