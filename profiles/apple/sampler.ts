import { blocked, Fault, failed } from '../../rig/base/fault.js';
import { usualToolLimit } from '../../rig/model/plan.js';
import type { Job, LiveAllocations, MemorySampler } from '../../rig/ports/instruments.js';
import { replaceFile } from '../../rig/process/files.js';
import { complaintOf } from '../../rig/process/host.js';
import { hasAllClasses, parseHeap } from './heap.js';
import { parseLeaks } from './leaks.js';
import { parseLiveAllocations } from './malloc-history.js';
import { AppleTools, type ToolLocator } from './tools.js';
import { parseVmmap } from './vmmap.js';

/** No flag here lets a tool print the contents of the heap. */
const argumentsFor = (pid: string) => ({
  heap: ['-s', '-noContent', pid],
  vmmap: ['-summary', pid],
  leaks: ['-noContent', '-nostacks', pid],
  malloc_history: [pid, '-callTree', '-ignoreThreads'],
});

export function appleSampler(mac: ToolLocator): MemorySampler {
  async function report<T extends { pid: number }>(
    tool: keyof ReturnType<typeof argumentsFor>,
    parse: (text: string) => T,
    job: Job,
    keepAs?: string,
  ): Promise<T> {
    const { pid } = job.target;
    const result = await new AppleTools(job.host, mac).runAtLength(
      `/usr/bin/${tool}`,
      argumentsFor(String(pid))[tool],
      job.limit ?? usualToolLimit,
      job.signal,
    );
    const text = `${result.stderr}\n${result.stdout}`;
    if (keepAs) replaceFile(job.privateFile(`${tool}-${keepAs}`, 'txt'), text, 0o600);
    if (/^(xcrun|xcode-select): (error|note)/m.test(result.stderr))
      throw blocked(`${tool} needs Xcode's tools: run "xcode-select --install".`);
    // leaks exits 1 when it has found some.
    const hasFailed = result.status !== 0 && !(tool === 'leaks' && result.status === 1);
    let parsed: T;
    try {
      parsed = parse(text);
    } catch (error) {
      // The parser knows which complaints have a remedy. Any other says more than that the report is missing.
      throw (error instanceof Fault && error.status === 'blocked') || result.status === 0
        ? error
        : failed(complaintOf(tool, result));
    }
    if (hasFailed) throw failed(complaintOf(tool, result));
    // A PID that is gone is tried again as a part of a process's name.
    if (parsed.pid !== pid) throw failed(`${tool} reported on process ${parsed.pid}, not on the app's ${pid}.`);
    return parsed;
  }

  return {
    // Each takes seconds, and stops the app meanwhile.
    checkpoints: 20,
    environment: (planned) => planned,
    async readHeap(job) {
      const heap = await report('heap', parseHeap, job);
      if (!hasAllClasses(heap)) throw failed('The heap report is cut off: its classes do not add up to its total.');
      return { bytes: heap.liveBytes, nodes: heap.liveNodes, kinds: heap.classes };
    },
    async tracer() {
      const snapshots: LiveAllocations[][] = [];
      return {
        // Stacks of live blocks only, in memory.
        environment: (planned) => ({ ...planned, MallocStackLogging: 'lite' }),
        async snapshot(job) {
          const parse = (text: string) => parseLiveAllocations(text, job.target.executable);
          snapshots.push((await report('malloc_history', parse, job)).live);
        },
        finish: async () => snapshots,
      };
    },
    async findLeaks(job, when) {
      // Its sizes are too rounded for growth. Its regions show where a footprint went.
      if (when !== 'during') await report('vmmap', parseVmmap, job, when);
      const { leakCount, leakedBytes, restricted } = await report('leaks', parseLeaks, job, when);
      return { count: leakCount, bytes: leakedBytes, restricted };
    },
  };
}
