// The real macOS driver, wired to the simulated Mac in a folder. Each role starts from a script there that names both.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const systemIn = async (folder) =>
  (await import('../../dist/drivers/macos/system.js')).macSystem({
    locate: (program) => join(folder, 'bin', basename(program)),
    nativeEntry: join(folder, 'native.cjs'),
    recorderSource: fileURLToPath(new URL('../../drivers/macos/frames/recorder', import.meta.url)),
    home: join(folder, 'home'),
    // This Mac takes half a second to write a report, or with `slow-reports` as long as a real one can.
    longestReportDelay: existsSync(join(folder, 'slow-reports')) ? 15_000 : 1000,
    identifyCrash: (await import('../../dist/profiles/apple/crash/ips.js')).identifyCrash,
    shortcutRest: existsSync(join(folder, 'slow-menus')) ? 600 : 20,
  });

const wireIn = (folder) => async () =>
  (await import('../../dist/commands/wiring.js')).wireMac(await systemIn(folder), join(folder, 'watchdog.cjs'));

const cli = async (folder) => (await import('../../dist/commands/program.js')).main(process.argv, wireIn(folder));

const session = async (folder) => (await import('../../dist/commands/session-server.js')).serveSession(wireIn(folder));

async function watchdog(folder) {
  process.exitCode = 1;
  const { serveAsWatchdog } = await import('../../dist/rig/process/watchdog.js');
  await serveAsWatchdog(await systemIn(folder), process.argv[2]);
}

async function native(folder) {
  process.env.SIMULATED_MAC = folder;
  const { serveNative } = await import('../../dist/drivers/macos/native/serve.js');
  const library = existsSync(join(folder, 'no-private-calls')) ? 'public-library.so' : 'library.so';
  serveNative(() => fileURLToPath(new URL(`../../test/simulated-mac/build/${library}`, import.meta.url)));
}

/** As measured on hosted Macs: a timer is late by anything up to 150 ms, and a short one in proportion. */
async function coalesceTimers() {
  const { useClock } = await import('../../dist/rig/base/clock.js');
  let timers = 0;
  useClock({
    now: () => Number(process.hrtime.bigint()) / 1e6,
    after(milliseconds, callback) {
      const share = (++timers * Math.SQRT2) % 1;
      const timer = setTimeout(callback, milliseconds + share * Math.min(150, 7.5 * milliseconds));
      return () => clearTimeout(timer);
    },
  });
}

const { role = 'cli', folder } = globalThis.simulatedMac ?? {};
if (role !== 'native' && existsSync(join(folder, 'late-timers'))) await coalesceTimers();
({ cli, session, watchdog, native })[role](folder);
