import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { MacSystem } from '../drivers/macos/system.js';
import { PaddleReader } from '../drivers/ocr/reader.js';
import { openExecutable } from '../rig/ports/package.js';
import type { System } from '../rig/process/system.js';
import type { Wiring } from '../rig/run/wiring.js';
import { systemOfThisPlatform } from './system.js';

/** Gives the wiring only when a command asks, since it is slow to load. */
export type Wire = () => Promise<Wiring>;

const source = fileURLToPath(new URL('../../examples/control', import.meta.url));
const reader = new PaddleReader(new URL('../../dist/drivers/ocr/worker.js', import.meta.url));

export async function wireMac(system: MacSystem, watchdog: string): Promise<Wiring> {
  const [{ macDesktop }, { appleSampler }, { xctraceProfiler }] = await Promise.all([
    import('../drivers/macos/desktop.js'),
    import('../profiles/apple/sampler.js'),
    import('../profiles/xctrace/profiler.js'),
  ]);
  return {
    system,
    watchdog,
    reader,
    desktop: (host, consent) => macDesktop(system, host, consent),
    control: {
      source,
      make: system.mac.locate('/usr/bin/make'),
      product: 'Control.app',
      advice: 'It takes Xcode or its command-line tools.',
    },
    async openPackage(path, host) {
      const [{ openBundle, architecturesOfMachO }, { Tools }] = await Promise.all([
        import('../drivers/macos/package.js'),
        import('../drivers/macos/mac.js'),
      ]);
      // A headless harness may be a plain executable.
      if (statSync(path).isFile()) return openExecutable('macos', path, architecturesOfMachO);
      return openBundle(path, new Tools(system.mac, host));
    },
    instruments: { memory: appleSampler(system.mac), profiler: (settings) => xctraceProfiler(system.mac, settings) },
  };
}

async function wireLinux(system: System, watchdog: string): Promise<Wiring> {
  const [{ linuxDesktop }, { linuxSampler }, { perfProfiler }, { heaptrackTracer }] = await Promise.all([
    import('../drivers/linux/desktop.js'),
    import('../drivers/linux/memory.js'),
    import('../profiles/perf/profiler.js'),
    import('../profiles/heaptrack/tracer.js'),
  ]);
  return {
    system,
    watchdog,
    reader,
    desktop: linuxDesktop,
    control: {
      source,
      make: 'make',
      product: 'control',
      advice: 'On Debian or Ubuntu: sudo apt-get install gcc make pkg-config libgtk-3-dev',
    },
    openPackage: async (path) =>
      path.endsWith('.app') || existsSync(join(path, 'Contents'))
        ? (await import('../drivers/macos/package.js')).openBundle(path)
        : openExecutable('linux', path, (await import('../drivers/linux/elf.js')).architecturesOfElf),
    instruments: {
      memory: linuxSampler(heaptrackTracer),
      profiler: (settings) => (settings.source === 'cpu' ? perfProfiler(settings) : undefined),
    },
  };
}

export async function wireThisPlatform(): Promise<Wiring> {
  const system = await systemOfThisPlatform();
  const watchdog = fileURLToPath(new URL('watchdog.js', import.meta.url));
  const wiring = await ('mac' in system ? wireMac(system, watchdog) : wireLinux(system, watchdog));
  return { ...wiring, xa11yTree: fileURLToPath(new URL('../../dist/commands/xa11y-tree.js', import.meta.url)) };
}
