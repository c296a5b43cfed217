import { now } from '../base/clock.js';
import { quote } from '../base/words.js';
import { windowName } from '../schema/selectors.js';
import { fixedDrawing } from '../ui/drawing.js';
import { defineEffect, precondition } from './define.js';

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
    if ((await deadline.race(scene.windows())).length === 1) session.allowEnd();
    const drawing = fixedDrawing(window, `The closing of ${label}`, window.bounds);
    const wording = { goal: `${label} to close`, unmet: `${input} did not close ${label}` };
    return (within) =>
      scene.until(within, wording, async () => !(await scene.current(window)) && { at: now(), drawing });
  },
});
