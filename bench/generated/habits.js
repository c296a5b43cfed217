// What healthy apps do, and what can be taken for a fault. Those that rewrite a script come before those that add to it.
import { harmless, toasts } from './words.js';

const fadeFrame = 20;

/** `suits` says whether an app can have the habit, given those that it has already. */
export const habits = {
  splash: {
    share: 0.25,
    add(app, random) {
      const { begin, end } = app.splash(random);
      app.scripts.start = app.scripts.start.map(() => [...begin, ['later', random.between(200, 1000), end]]);
    },
  },

  'brief stand-in': {
    share: 0.2,
    suits: ({ traits }) => traits.hasSteps && !traits.budgets.some(({ measure }) => measure.startsWith('open')),
    add(app, random) {
      const standIn = app.showStandIn(random.pick(['spinner', 'skeleton', 'text']), random);
      const delay = random.between(150, 450);
      app.scripts.open = app.scripts.open.map(() => [...standIn, ['load', delay, app.showContent()]]);
    },
  },

  fade: {
    share: 0.25,
    // Tk's widgets have no opacity.
    suits: ({ traits, toolkitName }, others) =>
      traits.hasSteps && toolkitName !== 'tk' && !others.includes('brief stand-in'),
    add(app, { between }) {
      const frames = between(6, 15);
      const opacityAt = (frame) => ['opacity', 'card', (frame + 1) / (frames + 1)];
      const from = (frame) => [opacityAt(frame), ...(frame < frames ? [['load', fadeFrame, from(frame + 1)]] : [])];
      for (const script of app.scripts.open) script.push(...from(0));
    },
  },

  spinner: {
    share: 0.2,
    add: (app) => app.body.children.push({ kind: 'spinner', box: [496, 12, 48, 24] }),
  },

  'harmless words': {
    share: 0.25,
    add: (app, { pick }) => app.body.children.push(app.label(pick(harmless), [390, 54, 165, 28], { size: 14 })),
  },

  toasts: {
    share: 0.25,
    suits: ({ traits }) => traits.hasSteps,
    add(app, { pick, chance, between }) {
      const text = pick(toasts);
      const stay = between(500, 2500);
      const isWindow = chance(0.5) && app.toolkit.windows.includes('toast');
      const kind = pick(['label', 'notice']);
      for (const [index, script] of app.scripts[pick(['open', 'close'])].entries()) {
        if (chance(0.4)) continue;
        const id = `toast ${index}`;
        const toast = isWindow
          ? app.window(id, 'toast', '', [620, 600, 320, 44], [app.label(text, [12, 8, 300, 28])])
          : app.label(text, [16, 332, 340, 40], { id, kind, ground: app.theme.faint });
        script.push(['add', toast, isWindow ? 'main' : 'body'], ['later', stay, [['remove', id]]]);
      }
    },
  },

  'short-lived helpers': {
    share: 0.25,
    add(app, { pick }) {
      // A search that finds nothing exits with 1.
      const command = pick(['true', 'sleep 0.05', 'sleep 0.4', 'ls / | wc -l', 'sleep 0.1; grep -q none /dev/null']);
      for (const script of [...app.scripts.start, ...app.scripts.open]) script.push(['helper', 'task', command]);
    },
  },

  'busy thread': {
    share: 0.15,
    add(app, { between }) {
      for (const script of app.scripts.start) script.push(['work', between(5, 25), 100]);
    },
  },
};
