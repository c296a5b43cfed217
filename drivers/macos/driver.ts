import { now, sleep } from '../../rig/base/clock.js';
import { blocked, Fault, ifAnswered } from '../../rig/base/fault.js';
import type { Clipboard } from '../../rig/ports/clipboard.js';
import { unmetPrerequisites } from '../../rig/ports/desktop.js';
import type { Driver } from '../../rig/ports/driver.js';
import type { WindowSystem } from '../../rig/ports/windows.js';
import { macAccessibility } from './accessibility.js';
import { capturePublic } from './capture.js';
import { Focus } from './focus.js';
import { MacInput } from './input.js';
import type { LaunchedApp } from './launched-app.js';
import { macListener } from './listener.js';
import { sessionPrerequisites } from './prerequisites.js';
import { troubleWithTree } from './self-check.js';
import { WindowStates } from './window-states.js';
import type { MacWindow, Windows } from './windows.js';

/** How long an app that has never answered is asked, before that is taken for its way. */
const firstAnswerWait = 3000;

/** An app that hangs and one without accessibility give the same error. Only the first has answered before. */
function pinger(app: LaunchedApp, windows: Windows): WindowSystem['ping'] {
  const answered = new Set<number>();
  return async ({ pid }) => {
    for (const start = now(); now() - start < firstAnswerWait; await sleep(50)) {
      const question = app.ask('ping', pid);
      const answer = await (answered.has(pid) || windows.hasAnswered(pid) ? question : ifAnswered(question));
      if (answer) answered.add(pid);
      if (answer !== undefined) return answer;
    }
    const trouble = await troubleWithTree(app);
    if (trouble) throw blocked(trouble, 'host');
    return false;
  };
}

function windowSystem(app: LaunchedApp, windows: Windows, focus: Focus, states: WindowStates): WindowSystem {
  return {
    async list() {
      const all = await windows.list();
      focus.notice(all);
      states.notice(all);
      return all;
    },
    minimized: async () => (await states.minimized()).map(({ window }) => window),
    stateOf: (window) => states.of(window),
    pause: sleep,
    async focused() {
      const { held, window } = await focus.read();
      return held ? window?.id : undefined;
    },
    takeFocus: (window) => focus.take(window),
    capture: (window) => capturePublic(app, windows, window as MacWindow),
    drawsTitleBars: true,
    appsOutliveWindows: true,
    ping: pinger(app, windows),
  };
}

/** Windows through CoreGraphics, elements through Accessibility, and keys posted to the app's PID. */
export function macDriver(app: LaunchedApp, windows: Windows, clipboard: Clipboard): Driver {
  const focus = new Focus(app, windows);
  const states = new WindowStates(app, windows);
  const input = new MacInput(app, windows, focus, states);
  return {
    windows: windowSystem(app, windows, focus, states),
    clipboard,
    input,
    accessibility: macAccessibility(app, windows, input),
    listen: macListener(app),
    selfCheck: (sense) => (sense === 'tree' ? troubleWithTree(app) : input.selfCheck()),
    inputAdvice: () => input.advice(),
    async circumstance() {
      const session = await app.system.ask('session');
      const missing = unmetPrerequisites(sessionPrerequisites(session));
      if (missing) return { blocks: true, note: missing.message };
      try {
        return await focus.obstacle();
      } catch (error) {
        if (error instanceof Fault && error.status === 'blocked') return { blocks: true, note: error.message };
        throw error;
      }
    },
  };
}
