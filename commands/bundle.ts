// The file of `selftest --bundle`: all that is needed to mend the rig for a host that its maker cannot reach.

import { accessSync, constants, existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { toJson } from '../reports/json.js';
import { InvalidInput } from '../rig/base/fault.js';
import type { RunResult } from '../rig/model/result.js';
import { causeOf } from '../rig/process/files.js';
import type { OwnedProcess } from '../rig/process/host.js';
import type { Command } from '../rig/process/spawn.js';
import { secretsOf } from '../rig/results/environment.js';
import { mapTexts } from '../rig/results/secrets.js';
import { writeResultFile } from '../rig/results/write.js';
import type { Wiring } from '../rig/run/wiring.js';
import { planFor } from '../rig/selftest/control-plan.js';
import { dumpTrees, type TreeDump, type TreeRequest } from '../rig/selftest/trees.js';
import { publishable, type ToolOutput, toolOf } from './tool-output.js';

/** A self-test makes hundreds of calls that differ only in a PID or a path. */
const mostAlike = 2;

export class Bundle {
  private readonly tools: ToolOutput[] = [];
  private readonly calls = new Map<string, number>();
  private readonly secrets = secretsOf(planFor({ name: 'bundle', scenario: { launches: 1 } }, []));
  private trees: TreeDump[] = [];
  /** The arguments of the last recording, which is what an export is of. */
  private recording: readonly string[] = [];

  /** Refuses a bad place now, and not after the whole self-test. */
  constructor(private readonly file: string) {
    if (file === '' || file.endsWith('/') || existsSync(file))
      throw new InvalidInput(`--bundle: "${file}" must be the name of a new file, so that nothing is lost.`);
    try {
      mkdirSync(dirname(file), { recursive: true });
      accessSync(dirname(file), constants.W_OK);
    } catch (error) {
      throw new InvalidInput(`--bundle: cannot write ${file}: ${causeOf(error)}.`);
    }
  }

  /** The same wiring, with which each host that gets a desktop tells this bundle of its tools. */
  listenTo(wiring: Wiring): Wiring {
    return {
      ...wiring,
      desktop: (host, consent) => {
        host.onStart = (command, process) => void this.note(command, process);
        return wiring.desktop(host, consent);
      },
    };
  }

  async addTrees(request: TreeRequest, wiring: Wiring): Promise<void> {
    this.trees = await dumpTrees(request, wiring);
  }

  write({ environment, scenarios }: RunResult): void {
    const { tools } = this;
    const trees = this.clean(this.trees);
    writeResultFile(this.file, toJson({ schemaVersion: 1, environment, scenarios, tools, trees }));
  }

  private clean<T>(value: T): T {
    return mapTexts(value, (text) => this.secrets.redact(text));
  }

  private async note(command: Command, process: OwnedProcess): Promise<void> {
    const call = toolOf(command);
    if (!call) return;
    const { tool, args } = call;
    if (tool === 'xctrace' && args[0] === 'record') this.recording = args;
    const { recording } = this;
    const [ending] = await Promise.all([process.ended, process.drained]);
    const words = [...args, ...(tool === 'xctrace' ? recording : [])].filter((arg) =>
      /^[-a-z ]+$|^\/trace-toc/i.test(arg),
    );
    const kind = JSON.stringify([tool, words, ending]);
    const earlier = this.calls.get(kind) ?? 0;
    this.calls.set(kind, earlier + 1);
    if (earlier >= mostAlike) return;
    const clean = (text: string): string => this.clean(text);
    try {
      const context = { clean, isOfAllProcesses: recording.includes('--all-processes') };
      this.tools.push(publishable({ ...call, stdout: command.stdout }, { ...process.output, ending }, context));
    } catch (error) {
      const withheld = clean(`It could not be read: ${causeOf(error)}`);
      this.tools.push({ tool, args: [], ending, stderr: '', withheld });
    }
  }
}
