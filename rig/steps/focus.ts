import { quote } from '../base/words.js';
import type { AppWindow } from '../model/windows.js';
import type { StepContext } from './context.js';
/** Waits until a window, or else any of the app's, has the keyboard. */
export async function focusWindow({ scene, deadline }: StepContext, window?: AppWindow): Promise<void> {
  const subject = window ? `The window ${quote(window.title)}` : 'The app';
  const wording = { goal: 'the keyboard focus', unmet: `${subject} did not take the keyboard focus` };
  await scene.until(deadline, wording, () => scene.driver.windows.takeFocus(window));
}
