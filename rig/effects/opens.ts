import { now } from '../base/clock.js';
import { failed } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import type { AppWindow } from '../model/windows.js';
import { windowName } from '../schema/selectors.js';
import { describeWindow } from '../ui/describe.js';
import type { Wording } from '../ui/until.js';
import { defineEffect, precondition } from './define.js';

export const opens = defineEffect({
  kind: 'opens',
  value: windowName,
  help: 'A window that must newly appear',
  subject: (window) => ({ window }),
  ends: 'window on screen',
  async arm({ window: name }, { scene, deadline, input, onOpened }) {
    const { named } = scene;
    const label = quote(name);
    const wording = precondition(
      `${label} to be closed`,
      `${input} is to open ${label}`,
      'that was open before, and did not close',
    );
    const titlesBefore = await scene.until(deadline, wording, async () => {
      const windows = await scene.allWindows();
      const isClosed = (await named.among(name, windows, deadline)).length === 0;
      return isClosed && new Map(windows.map(({ id, title }) => [id, title]));
    });
    // A window that takes the awaited title has opened too.
    const isNew = ({ id, title }: AppWindow): boolean =>
      !titlesBefore.has(id) || (named.hasTitle(name) && title !== titlesBefore.get(id));
    const keyOf = ({ id, title }: AppWindow): string => (titlesBefore.has(id) ? `${id} ${title}` : id);

    return (within) => {
      const firstSeen = new Map<string, number>();
      let fresh: AppWindow[] = [];
      const awaited: Wording = {
        goal: `${label} to open`,
        unmet: `${input} did not open ${label}`,
        explain: () => named.explain(name, fresh),
      };
      return scene.until(within, awaited, async () => {
        fresh = (await scene.allWindows()).filter(isNew);
        // The clock stops here. Confirming `has` asks the app, which takes time of its own.
        for (const key of fresh.map(keyOf)) if (!firstSeen.has(key)) firstSeen.set(key, now());
        within.note(fresh.length > 0 ? `saw ${listed(fresh.map(describeWindow))} open` : 'saw no new window');
        const found = await named.among(name, fresh);
        if (found.length > 1)
          throw failed(`${input} opened ${label} more than once: ${listed(found.map(describeWindow))}.`, 'ambiguous');
        const [window] = found;
        if (!window) return undefined;
        scene.noteAwaited(window);
        onOpened({ name, window });
        const at = firstSeen.get(keyOf(window)) ?? now();
        if (titlesBefore.has(window.id))
          return { at, undrawn: `${label} only changed its title, and the system draws that` };
        return { at, drawing: { window: async () => (await scene.current(window)) ?? window } };
      });
    };
  },
});
