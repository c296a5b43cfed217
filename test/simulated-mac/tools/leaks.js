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
// Healthy apps carry some.
console.log(`Process ${pid}: ${288 + (leaked > 0 ? openings : 0)} leaks for ${18_000 + leaked} total leaked bytes.`);
process.exitCode = 1;
