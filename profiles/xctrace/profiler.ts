import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { blocked, failed } from '../../rig/base/fault.js';
import { listed } from '../../rig/base/words.js';
import type { ProfilerSettings } from '../../rig/model/plan.js';
import { describeEnding } from '../../rig/model/processes.js';
import type { Job, Profiler } from '../../rig/ports/instruments.js';
import { complaintOf } from '../../rig/process/host.js';
import { parseSample } from '../apple/sample.js';
import { AppleTools, type ToolLocator } from '../apple/tools.js';
import { recordingFile } from '../kept-file.js';
import { Recorder, type RecorderTool } from '../recorder.js';
import { readTrace, templateOf } from './findings.js';
import { optionFlags } from './options.js';
import { judgeRecorderLog, recorderTrouble } from './recorder-log.js';
import { SharedScratch } from './scratch.js';

const xcrun = '/usr/bin/xcrun';
const quickLimit = 60_000;
const sampleLimit = 15_000;

async function sampleStack(tools: AppleTools, job: Job, pid: number): Promise<string> {
  const file = job.privateFile('stuck-recorder', 'txt');
  const args = [String(pid), '1', '-mayDie', '-file', file];
  const result = await tools.run('/usr/bin/sample', args, sampleLimit, job.signal);
  if (result.status !== 0) throw failed(complaintOf('sample', result));
  const { heaviestStack } = parseSample(await readFile(file, 'utf8'));
  return `It was in ${heaviestStack.slice(0, 3).join(' < ')}.`;
}

export function xctraceProfiler(mac: ToolLocator, settings: ProfilerSettings): Profiler {
  return {
    async prepare(host, signal) {
      const result = await new AppleTools(host, mac).run(xcrun, ['xctrace', 'version'], quickLimit, signal);
      if (result.status !== 0)
        throw blocked(
          `xctrace needs the whole of Xcode, chosen with "sudo xcode-select -s". ${complaintOf('xcrun', result)}`,
        );
      return { xctrace: result.stdout.replace('xctrace version', '').trim() };
    },
    async start(job) {
      const { host } = job;
      const tools = new AppleTools(host, mac);
      const scratch = await host.scratchFolder();
      const shared = await SharedScratch.before(tools);
      const trace = recordingFile(job, 'trace');
      const notification = `dev.apprig.recording.${randomUUID()}`;
      // It attaches to one process or to all. The others' samples stay in the trace, which is private.
      const isOfAll = settings.source === 'cpu' && (await job.processes()).length > 1;
      const args = [
        ...['xctrace', 'record', '--template', templateOf(settings).template, '--output', trace.path, '--no-prompt'],
        ...['--notify-tracing-started', notification],
        ...(await optionFlags(tools, settings, scratch, job.signal)),
        ...(isOfAll ? ['--all-processes'] : ['--attach', String(job.target.pid)]),
      ];
      const tool: RecorderTool = {
        name: 'xctrace',
        command: tools.command(xcrun, args, { TMPDIR: scratch }),
        // Notifications are not queued, so this comes before the start.
        isReady: await host.listen(notification),
        async files(process) {
          await shared.claim(process);
          // A service of the system's may write for the recorder. Such a file fills the disk too, although it is not removed.
          return [trace.path, scratch, ...shared.ours, ...(await shared.unclaimed())];
        },
        troubleIn: recorderTrouble,
        sampleStack: (pid) => sampleStack(tools, job, pid),
        async read(ending, output) {
          if (ending.status !== 0) throw failed(`xctrace ${describeEnding(ending)} as it saved.`);
          const { warnings } = judgeRecorderLog(output);
          if (!existsSync(trace.path)) throw failed('xctrace said that it saved a trace, but there is none.');
          const findings = await readTrace(tools, await trace.keep(), scratch, settings, job, isOfAll);
          const left = (await shared.unclaimed()).map((path) => basename(path));
          if (left.length > 0)
            findings.warnings.push(
              `Left in the temporary folder, since they may not be this recording's: ${listed(left)}.`,
            );
          return { ...findings, warnings: [...warnings, ...findings.warnings] };
        },
      };
      return Recorder.start(tool, settings, job);
    },
  };
}
