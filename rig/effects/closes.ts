import { now } from '../base/clock.js';
import { briefly, type Deadline } from '../base/deadline.js';
import { quote } from '../base/words.js';
import type { AppWindow } from '../model/windows.js';
import { windowName } from '../schema/selectors.js';
import { fixedDrawing } from '../ui/drawing.js';
import { defineEffect, precondition, type SeenEffect } from './define.js';

/** An app that is ending answers no more. */
const answerLimit = 250;

export const closes = defineEffect({
  kind: 'closes',
  value: windowName,
  help: 'A window that must go',
  subject: (window) => ({ window }),
  ends: 'window off screen',
  outlivesApp: true,
  async arm({ window: name }, { scene, session, deadline, input }) {
    const label = quote(name);
    const before = precondition(`${label} to be open`, `${input} is to close ${label}`, 'no window matched that');
    const window = await scene.named.one(name, deadline, before);
    const open = await deadline.race(scene.windows());
    if (open.length === 1) session.allowEnd();
    const couldReplace = ({ id, title }: AppWindow): boolean =>
      title === window.title && (id === window.id || !open.some((other) => other.id === id));

    const wait = async (awaited: AppWindow, within: Deadline, seen?: string): Promise<SeenEffect> => {
      const wording = { goal: `${label} to close`, unmet: `${input} did not close ${label}`, seen };
      const at = await scene.until(within, wording, async () => !(await scene.current(awaited)) && now());
      const closed = { at, drawing: fixedDrawing(awaited, `The closing of ${label}`, awaited.bounds) };
      return { ...closed, confirm: (later) => confirm(closed, later) };
    };
    /** A window has not closed if the app at once shows the same again. */
    const confirm = async (closed: SeenEffect, later: Deadline): Promise<SeenEffect> => {
      await scene.stopwatch.offClock('health', () =>
        briefly(answerLimit, later.signal, () => scene.driver.windows.ping(window.owner)),
      );
      const alike = (await scene.read(later, label, "the app's windows", () => scene.windows())).filter(couldReplace);
      if (alike.length === 0) return closed;
      const [successor] = await scene.confirm(later, label, () => scene.named.among(name, alike));
      if (!successor) return closed;
      return confirm(await wait(successor, later, 'It went, and a window just like it took its place.'), later);
    };
    return (within) => wait(window, within);
  },
});
