import { now, sleep } from '../../rig/base/clock.js';
import { Fault, ifAnswered } from '../../rig/base/fault.js';
import { inflate, moved, scaled } from '../../rig/model/geometry.js';
import { fill, type Image } from '../../rig/model/image.js';
import { requirePublic } from '../../rig/model/windows.js';
import { unmetPrerequisites } from '../../rig/ports/desktop.js';
import type { Driver } from '../../rig/ports/driver.js';
import type { WindowSystem } from '../../rig/ports/windows.js';
import { macAccessibility } from './accessibility.js';
import { Focus } from './focus.js';
import { MacInput } from './input.js';
import type { LaunchedApp } from './launched-app.js';
import { macListener } from './listener.js';
import { sessionPrerequisites } from './prerequisites.js';
import type { MacWindow, Windows } from './windows.js';

/** How long an app that has never answered is asked, before that is taken for its way. */
const firstAnswerWait = 3000;
const opaqueBlack = 0xff000000;

/** An app that hangs and one without accessibility give the same error. Only the first has answered before. */
function pinger({ ask }: LaunchedApp, windows: Windows): WindowSystem['ping'] {
  const answered = new Set<number>();
  return async ({ pid }) => {
    for (const start = now(); now() - start < firstAnswerWait; await sleep(50)) {
      const question = ask('ping', pid);
      const answer = await (answered.has(pid) || windows.hasAnswered(pid) ? question : ifAnswered(question));
      if (answer) answered.add(pid);
      if (answer !== undefined) return answer;
    }
    return false;
  };
}

/** A capture may hold a sheet of its window too, so a private one that lies over it is blacked out. */
async function capturePublic(app: LaunchedApp, windows: Windows, window: MacWindow): Promise<Image> {
  await requirePublic(window);
  const before = await windows.privateAreas();
  const image = await app.capture(window.number);
  const { x, y, width } = window.bounds;
  for (const area of [...before, ...(await windows.privateAreas())])
    fill(image, inflate(scaled(moved(area, { x: -x, y: -y }), image.width / width), 0), opaqueBlack);
  return image;
}

function windowSystem(app: LaunchedApp, windows: Windows, focus: Focus): WindowSystem {
  return {
    async list() {
      const all = await windows.list();
      focus.notice(all);
      return all;
    },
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
export function macDriver(app: LaunchedApp, windows: Windows): Driver {
  const focus = new Focus(app, windows);
  const input = new MacInput(app, windows, focus);
  return {
    windows: windowSystem(app, windows, focus),
    input,
    accessibility: macAccessibility(app, windows, input),
    listen: macListener(app),
    async circumstance() {
      const session = await app.system.ask('session');
      const missing = unmetPrerequisites(sessionPrerequisites(session));
      if (missing) return { blocks: true, note: missing.message };
      try {
        const obstacle = await focus.obstacle();
        if (obstacle) return obstacle;
      } catch (error) {
        if (error instanceof Fault && error.status === 'blocked') return { blocks: true, note: error.message };
        throw error;
      }
      const note = input.doubts(session);
      return note ? { blocks: false, note } : undefined;
    },
  };
}
