import { setTimeout } from 'node:timers/promises';
import { appState, header } from './reports.js';
import { knob } from './shared.js';

if (knob('not-debuggable'))
  console.error(
    `Process ${appState().pid} is not debuggable. Due to security restrictions, leaks can only show readonly memory.`,
  );
const pid = header('leaks');
if (knob('leaks-slow')) await setTimeout(60_000);
const { openings, leaked } = appState();
// Healthy apps carry some. On macOS 26 each is a connection of the system's, and one more may come at any time.
const connections = knob('late-system-leak') && openings > 30 ? 4 : 3;
const [count, bytes] = [96 * connections + (leaked > 0 ? openings : 0), 6000 * connections + leaked];
console.log(`Process ${pid}: ${count} leaks for ${bytes} total leaked bytes.`);
process.exitCode = 1;
