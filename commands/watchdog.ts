import { serveAsWatchdog } from '../rig/process/watchdog.js';
import { systemOfThisPlatform } from './system.js';

// Only a replay that finishes may end with 0.
process.exitCode = 1;
void systemOfThisPlatform().then((system) => serveAsWatchdog(system, process.argv[2] ?? ''));
