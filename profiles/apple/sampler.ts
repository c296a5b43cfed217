import { blocked, Fault, failed } from '../../rig/base/fault.js';
import type { Job, MemorySampler } from '../../rig/ports/instruments.js';
import { replaceFile } from '../../rig/process/files.js';
import { complaintOf } from '../../rig/process/host.js';
import { parseHeap } from './heap.js';
import { parseLeaks } from './leaks.js';
import type { AppleTools } from './tools.js';
import { parseVmmap } from './vmmap.js';

const toolLimit = 120_000;

/** No flag here lets a tool print the contents of the heap. */
const flags = { heap: ['-s', '-noContent'], vmmap: ['-summary'], leaks: ['-noContent', '-nostacks'] };

export function appleSampler(tools: AppleTools): MemorySampler {
  async function report<T extends { pid: number }>(
    tool: keyof typeof flags,
    parse: (text: string) => T,
    job: Job,
    keepAs?: string,
  ): Promise<T> {
    const { pid } = job.target;
    const result = await tools.run(`/usr/bin/${tool}`, [...flags[tool], String(pid)], toolLimit, job.signal);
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
    async sample(job) {
      // First, since running heap can add to the footprint.
      const counters = await tools.host.system.counters(job.target.pid);
      const { liveBytes, liveNodes, classes } = await report('heap', parseHeap, job);
      if (liveNodes === 0) throw blocked('heap sees no allocation in the app, so it cannot see its allocator.');
      return { ...counters, heap: { bytes: liveBytes, nodes: liveNodes, kinds: classes } };
    },
    async findLeaks(job, when) {
      // Its sizes are too rounded for growth. Its regions show where a footprint went.
      await report('vmmap', parseVmmap, job, when);
      const { leakCount, leakedBytes, restricted } = await report('leaks', parseLeaks, job, when);
      return { count: leakCount, bytes: leakedBytes, restricted };
    },
  };
}
