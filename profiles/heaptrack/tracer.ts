import { createReadStream, existsSync, realpathSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import which from 'which';
import { pollFor } from '../../rig/base/deadline.js';
import { blocked, failed } from '../../rig/base/fault.js';
import type { AllocationTracer, Job } from '../../rig/ports/instruments.js';
import { complaintOf, type Host } from '../../rig/process/host.js';
import { readLiveAllocations } from './data.js';

/** heaptrack stamps the time every 10 ms. A snapshot lies in the middle of a rest that is several of those long. */
const halfRest = 50;
/** Its buffer fills in 3 s when the app does nothing. */
const flushLimit = 15_000;
const readLimit = 300_000;

function findHeaptrack(): Record<'preload' | 'interpret', string> {
  const script = which.sync('heaptrack', { nothrow: true });
  const folders = script ? ['lib', 'lib64'].map((lib) => join(realpathSync(script), '../..', lib, 'heaptrack')) : [];
  const folder = folders.find((one) => existsSync(one));
  if (!folder)
    throw blocked('That needs heaptrack, which is not installed. On Debian or Ubuntu: sudo apt-get install heaptrack');
  return { preload: join(folder, 'libheaptrack_preload.so'), interpret: join(folder, 'libexec/heaptrack_interpret') };
}

/**
 * heaptrack takes itself out of the environment, and so would trace a wrapper script but not the app, and no helper.
 * In a copy, the one call that does so is bound to a function that only reads.
 */
async function inheritedCopy(preload: string, folder: string): Promise<string> {
  const [library, copy] = [await readFile(preload), join(folder, 'libheaptrack_preload.so')];
  const at = library.indexOf('\0unsetenv\0');
  if (at >= 0) library.write('\0getenv\0\0\0', at);
  await writeFile(copy, library);
  return copy;
}

/** The size of a recording, and when by the wall clock its last time stamp was written. */
async function endOf(file: string): Promise<{ size: number; stamp: number; writtenAt: number }> {
  const { size, mtimeMs: writtenAt } = await stat(file);
  const tail = await text(createReadStream(file, { start: Math.max(0, size - 8192), end: Math.max(0, size - 1) }));
  const [, stamp = ''] = [...tail.matchAll(/^c ([\da-f]+)\n/gm)].at(-1) ?? [];
  return { size, stamp: Number.parseInt(stamp, 16), writtenAt };
}

export async function heaptrackTracer(host: Host): Promise<AllocationTracer> {
  const { preload, interpret } = findHeaptrack();
  const folder = await host.scratchFolder();
  const library = await inheritedCopy(preload, folder);
  const times: number[] = [];
  /** When heaptrack started, by the wall clock. Each reading can only be late. */
  let startedAt = Infinity;

  const recordingOf = async ({ target }: Job) => {
    const file = join(folder, `${target.pid}.raw`);
    if (!existsSync(file))
      throw blocked(
        'heaptrack did not reach the process. It cannot follow a fork that runs no new program, or a wrapper that drops LD_PRELOAD.',
      );
    const end = await endOf(file);
    if (end.writtenAt - end.stamp < startedAt) startedAt = end.writtenAt - end.stamp;
    return { file, ...end };
  };
  return {
    environment: (planned) => ({
      ...planned,
      LD_PRELOAD: [library, planned.LD_PRELOAD].filter(Boolean).join(':'),
      DUMP_HEAPTRACK_OUTPUT: join(folder, '$$.raw'),
    }),
    async snapshot(job) {
      await sleep(2 * halfRest, undefined, { signal: job.signal });
      times.push(Date.now() - halfRest);
      await recordingOf(job);
    },
    async finish(job) {
      const finishedAt = Date.now();
      const flushed = () => recordingOf(job).then((recording) => recording.writtenAt > finishedAt && recording);
      const { file, size } = await pollFor(flushLimit, 'heaptrack wrote nothing more', flushed, job.signal);
      const output = join(folder, 'interpreted');
      // The app is still writing, so only what is whole is read.
      const args = ['-c', 'head -c "$0" "$1" | "$2"', String(size), file, interpret];
      const command = { file: '/bin/sh', args, env: { PATH: '/usr/bin:/bin' }, stdout: output };
      const result = await job.host.run(command, readLimit, job.signal);
      if (result.status !== 0) throw failed(complaintOf('heaptrack_interpret', result));
      const lines = createInterface(createReadStream(output, { signal: job.signal }));
      return readLiveAllocations(
        lines,
        times.map((time) => time - startedAt),
        job.target.executable,
      );
    },
  };
}
