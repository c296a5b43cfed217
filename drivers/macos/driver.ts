import { setTimeout as sleep } from 'node:timers/promises';
import { Fault } from '../../rig/base/fault.js';
import { unmetPrerequisites } from '../../rig/ports/desktop.js';
import type { Driver } from '../../rig/ports/driver.js';
import type { WindowSystem } from '../../rig/ports/windows.js';
import { macAccessibility } from './accessibility.js';
import { Focus } from './focus.js';
import { MacInput } from './input.js';
import type { LaunchedApp } from './launched-app.js';
import { sessionPrerequisites } from './prerequisites.js';
import type { MacSystem } from './system.js';
import type { MacWindow } from './windows.js';
import { Windows } from './windows.js';

function windowSystem(app: LaunchedApp, windows: Windows, focus: Focus): WindowSystem {
  return {
    async list() {
      const all = await windows.list();
      focus.notice(all);
      return all;
    },
    pause: (milliseconds) => sleep(milliseconds),
    async focused() {
      const { held, window } = await focus.read();
      return held ? window?.id : undefined;
    },
    takeFocus: (window) => focus.take(window),
    capture: (window) => app.capture((window as MacWindow).number),
    drawsTitleBars: true,
    ping: ({ pid }) => app.ask('ping', pid),
  };
}

/** Windows through CoreGraphics, elements through Accessibility, and keys posted to the app's PID. */
export function macDriver(system: MacSystem, app: LaunchedApp): Driver {
  const windows = new Windows(system.ask, app.ask, app.main, app.members);
  const focus = new Focus(app.ask, windows, app.main);
  const input = new MacInput(system.processes, app, windows, focus);
  return {
    windows: windowSystem(app, windows, focus),
    input,
    accessibility: macAccessibility(app, windows, input),
    async circumstance() {
      const session = await system.ask('session');
      const missing = unmetPrerequisites(sessionPrerequisites(session));
      if (missing) return { blocks: true, note: missing.message };
      try {
        await focus.confirm();
      } catch (error) {
        if (error instanceof Fault && error.status === 'blocked') return { blocks: true, note: error.message };
        throw error;
      }
      const note = input.doubts(session);
      return note ? { blocks: false, note } : undefined;
    },
  };
}
