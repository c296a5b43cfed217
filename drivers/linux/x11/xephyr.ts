import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Prerequisite } from '../../../rig/ports/desktop.js';
import { findProgram, prerequisiteOf } from '../programs.js';
import type { Connection } from './connection.js';
import type { Screen } from './screen.js';
import type { XServer } from './xvfb.js';

const program = { command: 'Xephyr', debianPackage: 'xserver-xephyr' };
/** In the cursor font, where a glyph's mask is the next one. */
const arrow = 68;
const black = { R: 0, G: 0, B: 0 };
const white = { R: 0xffff, G: 0xffff, B: 0xffff };

/** What it takes to show the app in a window on the user's display. */
export function watchingPrerequisites(): Prerequisite[] {
  const { DISPLAY } = process.env;
  return [
    prerequisiteOf(program, 'Xephyr, for record and --watch'),
    {
      name: 'A display, for record and --watch',
      met: Boolean(DISPLAY),
      state: DISPLAY || 'DISPLAY is not set',
      fix: 'Run this in a desktop session, with X11 or Xwayland.',
    },
  ];
}

/** A server whose screen is a window on the user's display. Only the server learns of that display, and not the app. */
export const xephyr = (screen: Screen): XServer => ({
  name: program.command,
  file: findProgram(program) ?? program.command,
  screen,
  args: ['-screen', screen.geometry, '-title', 'apprig', '-no-host-grab'],
  env: { DISPLAY: process.env.DISPLAY ?? '', XAUTHORITY: process.env.XAUTHORITY ?? join(homedir(), '.Xauthority') },
});

/** A server draws no pointer until a client gives it one, which is usually the desktop's job. */
export function showPointer({ client, root }: Connection): void {
  const [font, cursor] = [client.AllocID(), client.AllocID()];
  client.OpenFont(font, 'cursor');
  client.CreateGlyphCursor(cursor, font, font, arrow, arrow + 1, black, white);
  client.ChangeWindowAttributes(root, { cursor });
}
