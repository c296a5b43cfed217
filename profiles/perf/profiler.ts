import { constants, createReadStream, existsSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import which from 'which';
import { Deadline } from '../../rig/base/deadline.js';
import { blocked, errorCode, type Fault, failed } from '../../rig/base/fault.js';
import type { ProfilerSettings } from '../../rig/model/plan.js';
import { type AppProcess, describeEnding, type Ending, isRunning } from '../../rig/model/processes.js';
import type { Findings, Job, Profiler, Recording } from '../../rig/ports/instruments.js';
import { complaintOf, type Host } from '../../rig/process/host.js';
import { recordingFile } from '../kept-file.js';
import { EndedEarly, Recorder } from '../recorder.js';
import { readPerfScript, scriptFields } from './script.js';

const quickLimit = 10_000;
const attachAttempts = 10;
const stackBytes = 32_768;
const installAdvice =
  'On Debian: sudo apt-get install linux-perf. On Ubuntu: sudo apt-get install linux-tools-$(uname -r)';

function troubleIn(output: string): Fault | undefined {
  if (/perf_event_paranoid|No permission|not permitted|Permission error|Permission denied/i.test(output)) {
    return blocked(
      'This user may not use perf. Run "sudo sysctl kernel.perf_event_paranoid=1"; a container also needs --cap-add PERFMON.',
    );
  }
  const lost = /lost [1-9]\d* chunks|lost [\d.]+%/.exec(output);
  return lost ? failed(`perf ${lost[0]} of the recording. Is the disk or the CPU overloaded?`) : undefined;
}

/** For each core. Stacks fill the usual one in 16 ms, and a larger one counts against a user's locked memory. */
function bufferKibibytes(): number {
  const locked = Number(/^Max locked memory +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? Infinity);
  const room = process.getuid?.() === 0 ? Infinity : 512 + locked / 1024 / cpus().length;
  return Math.min(8192, 2 ** Math.floor(Math.log2(room)));
}

/** perf starts switched off, and says through a pipe when it has been switched on. */
async function controlPipes(
  host: Host,
  scratch: string,
  env: Record<string, string>,
): Promise<{ option: string; isEnabled(): Promise<boolean> }> {
  const paths = ['control', 'reply'].map((name) => join(scratch, name));
  const made = await host.run({ file: 'mkfifo', args: paths, env }, quickLimit);
  if (made.status !== 0) throw blocked(complaintOf('mkfifo', made));
  const [control, reply] = await Promise.all(paths.map((path) => open(path, constants.O_RDWR | constants.O_NONBLOCK)));
  host.journal.defer(() => Promise.all([control?.close(), reply?.close()]));
  await control?.write('enable\n');
  const isEnabled = async (): Promise<boolean> => {
    const read = await reply
      ?.read()
      .catch((error: unknown) => (errorCode(error) === 'EAGAIN' ? undefined : Promise.reject(error)));
    return read?.buffer.includes('ack') === true;
  };
  return { option: `fifo:${paths.join()}`, isEnabled };
}

export function perfProfiler(settings: ProfilerSettings): Profiler {
  const perf = which.sync('perf', { nothrow: true }) ?? 'perf';
  const base = { PATH: process.env.PATH ?? '/usr/bin:/bin', LC_ALL: 'C' };

  const readData = (data: string, scratch: string, job: Job): Promise<Findings> =>
    Deadline.within(settings.deadlines.export, job.signal, async (deadline) => {
      const text = join(scratch, 'script.txt');
      const args = ['script', '--no-inline', '--max-stack', '1000', '--input', data, '--fields', scriptFields];
      const command = { file: perf, args, env: { ...base, HOME: scratch }, stdout: text };
      const running = job.host.run(command, settings.deadlines.export, deadline.signal);
      const result = await deadline.race(running, { unmet: 'perf script did not export the recording' });
      if (result.status !== 0) throw failed(complaintOf('perf script', result));
      return deadline.race(readPerfScript(createInterface(createReadStream(text)), await job.processes()));
    });

  async function record(job: Job, processes: readonly AppProcess[]): Promise<Recording> {
    const scratch = await job.host.scratchFolder();
    const env = { ...base, HOME: scratch };
    const data = recordingFile(job, 'data');
    const { option, isEnabled: isReady } = await controlPipes(job.host, scratch, env);
    const args = [
      // The clock event works in virtual machines, and 999 Hz keeps out of step with the app's timers.
      ...['record', '--event', 'cpu-clock:u', '--freq', '999', '--no-buildid-cache', '--no-bpf-event'],
      // Most libraries have no frame pointers, so each sample copies the stack. The kernel's frames would take root.
      ...['--call-graph', `dwarf,${stackBytes}`, '--user-callchains', '--mmap-pages', `${bufferKibibytes()}K`],
      // It follows their children by itself.
      ...['--pid', processes.map(({ pid }) => pid).join(), '--delay', '-1', '--control', option, '--output', data.path],
    ];
    const read = async (ending: Ending): Promise<Findings> => {
      // Once it has saved, perf ends itself with the signal that stopped it.
      if (ending.status !== 0 && ending.signal !== 'SIGINT')
        throw failed(`perf ${describeEnding(ending)} as it saved.`);
      if (!existsSync(data.path)) throw failed('perf exited with status 0, but saved no recording.');
      return readData(await data.keep(), scratch, job);
    };
    const command = { file: perf, args, env };
    const tool = { name: 'perf', command, isReady, files: async () => [data.path], troubleIn, read };
    return Recorder.start(tool, settings, job);
  }

  /** perf gives up, without a word, if a thread or a helper ends while it attaches. Then it starts again. */
  async function attach(job: Job, wanted: readonly AppProcess[]): Promise<Recording> {
    for (let attempt = 1; ; attempt += 1) {
      const running = await Promise.all(wanted.map((one) => isRunning(job.host.system.processes, one)));
      const remaining = wanted.filter(({ pid }, index) => running[index] || pid === job.target.pid);
      try {
        return await record(job, remaining);
      } catch (error) {
        const gaveUp = error instanceof EndedEarly && error.ending.status !== undefined;
        if (!gaveUp || attempt === attachAttempts) throw error;
      }
    }
  }

  return {
    async prepare(host, signal) {
      const result =
        perf === 'perf'
          ? undefined
          : await host.run({ file: perf, args: ['--version'], env: base }, quickLimit, signal);
      if (result?.status !== 0) throw blocked(`perf is not installed for this kernel. ${installAdvice}`);
      return { perf: result.stdout.replace('perf version', '').trim() };
    },
    async start(job) {
      // The system shows no executable of a sandboxed process, and lets no perf attach to it.
      const all = await job.processes();
      const sandboxed = all.filter(({ pid, executable }) => pid !== job.target.pid && executable.startsWith('['));
      const reachable = all.filter((one) => !sandboxed.includes(one));
      const recording = await attach(job, reachable);
      const names = sandboxed.map(({ name }) => name);
      const unrecorded = { names, why: 'this user may not attach to a sandboxed process' };
      return { broken: recording.broken, finish: async () => ({ ...(await recording.finish()), unrecorded }) };
    },
  };
}
