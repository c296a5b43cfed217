// What the stand-ins for Apple's memory tools share.
import { readFileSync } from 'node:fs';
import { fail, inWorld, knob } from './shared.js';

export function appState() {
  const world = readFileSync(inWorld('world'));
  return { pid: world.readInt32LE(0), openings: world.readInt32LE(4), leaked: world.readInt32LE(8) };
}

/** How often a process has lost a block, and how many bytes in all. A helper loses one at each of the app's openings. */
export function lossesOf(pid) {
  const { pid: app, openings, leaked } = appState();
  const [flag, size = 12_288] = /--helper-leak(?:=(\d+))?/.exec(readFileSync(`/proc/${pid}/cmdline`, 'utf8')) ?? [];
  const bytes = pid === app ? leaked : flag ? openings * Number(size) : 0;
  return { count: bytes > 0 ? openings : 0, bytes };
}

export const targetPid = () => Number(process.argv.find((word) => /^\d+$/.test(word)));

/** Prints a tool's header, and returns the PID that it names. */
export function header(tool) {
  if (/^(heap|leaks)$/.test(tool) && !process.argv.includes('-noContent'))
    fail('This would print the contents of the heap', 64);
  // Apple's own programs may be beyond a user's tools.
  if (knob(`${tool}-needs-root`) || /com\.apple\.|^sleep/.test(readFileSync(`/proc/${targetPid()}/cmdline`, 'utf8'))) {
    fail(
      `${tool}[1]: ${tool} cannot examine process 5 (Control) because you do not have appropriate privileges to examine it; try running with \`sudo\`.`,
      255,
    );
  }
  if (knob(`${tool}-silent`)) process.exit(0);
  const pid = knob(`${tool}-wrong-pid`) ? 1 : targetPid();
  console.log(
    `Process:         Control [${pid}]\nAnalysis Tool:   /usr/bin/${tool}\n\nPhysical footprint:         85.8M\nPhysical footprint (peak):  90.0M\n----\n`,
  );
  return pid;
}
