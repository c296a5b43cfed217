import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { checkStep } from './define.js';

export const launchBoundary = 'launch requested to app ready';

const yes: Reads<true, true> = values.onlyTrue;

export const relaunch = checkStep({
  kind: 'relaunch',
  keys: { relaunch: yes },
  takesTrue: true,
  help: { relaunch: 'Ends the app if it still runs, and starts it again in the same home' },
  startsApp: true,
  lint: (_, beside) => beside.in !== undefined && ['"relaunch" is about the whole app, and takes no "in".', 'in'],
  measures: (name) => [{ name, kind: 'duration', boundary: launchBoundary }],
  // A launch has `app.timeout`.
  run: (_, { session, deadline }) => deadline.excluding(session.relaunch),
});
