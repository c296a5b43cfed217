import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { redactWritten } from '../base/redact.js';
import type { SoftChecks } from '../checks/soft-checks.js';
import type { Stopwatch } from '../events/stopwatch.js';
import type { AppUnderTest } from '../model/plan.js';
import { expand, type Variables } from '../model/text.js';
import { homeVariables, makeFreshHome } from '../process/home.js';
import type { OwnedProcess } from '../process/host.js';
import { MarkLog, marksVariable } from '../process/mark-log.js';
import { writeResultFile } from '../results/write.js';
import { Seen } from '../ui/seen.js';
import type { SessionContext, SessionOptions } from './options.js';

/** What the launches of one session share. */
export interface SessionState {
  readonly context: SessionContext;
  readonly subject: AppUnderTest;
  readonly options: SessionOptions;
  readonly workspace: Workspace;
  readonly softChecks: SoftChecks;
  readonly stopwatch: Stopwatch;
}

/** What one session works in: a home, the plan's variables and marks, and its files among the results. */
export class Workspace {
  variables: Variables = {};
  readonly home: string;
  readonly seen = new Seen();
  /** The plan's, with its variables filled in. */
  readonly env: Record<string, string>;
  private markLog?: MarkLog;

  private constructor(
    private readonly context: SessionContext,
    private readonly subject: AppUnderTest,
    private readonly options: SessionOptions,
    readonly scratch: string,
  ) {
    this.home = options.keptHome?.path ?? join(scratch, 'home');
    this.enterCycle();
    const planned = Object.entries(subject.app.env);
    this.env = Object.fromEntries(planned.map(([name, value]) => [name, expand(value, this.variables)]));
    context.secrets.addPlanned(this.env);
  }

  static async open(context: SessionContext, subject: AppUnderTest, options: SessionOptions): Promise<Workspace> {
    const { host, launcher } = context;
    const workspace = new Workspace(context, subject, options, await host.scratchFolder());
    if (!options.keptHome?.isUsed) await makeFreshHome(workspace.home, subject.app.home);
    if (!launcher) await mkdir(join(workspace.scratch, 'tmp'));
    if (options.hasMarks || subject.app.ready?.mark) {
      const log = new MarkLog(join(workspace.scratch, 'marks.jsonl'));
      host.journal.defer(() => log.close());
      workspace.markLog = log;
      workspace.env[marksVariable] = log.file;
    }
    return workspace;
  }

  get hasMarks(): boolean {
    return this.markLog !== undefined;
  }

  get marks(): MarkLog {
    if (!this.markLog) throw new Error('this session has no marks');
    return this.markLog;
  }

  /** Sets the variables for a cycle, or for `setup`. */
  enterCycle(cycle?: number): void {
    const vars = Object.entries(this.options.vars ?? {}).map(([name, values]) => [
      `vars.${name}`,
      values[((cycle ?? 1) - 1) % values.length],
    ]);
    this.variables = {
      ...this.context.variables,
      ...Object.fromEntries(vars),
      ...(cycle && { cycle: String(cycle) }),
      home: this.home,
    };
  }

  /** A new path within the result folder. */
  newFile(area: 'evidence' | 'private', name: string, extension: string): string {
    const { options, context } = this;
    const stem = [context.label, options.name, area === 'private' && options.purpose, name].filter(Boolean).join('-');
    return context.folder.newFile(area, redactWritten(stem), extension);
  }

  /** Writes a new file within the result folder, and gives its path there. */
  async save(
    area: 'evidence' | 'private',
    name: string,
    extension: string,
    contents: Buffer | string,
  ): Promise<string> {
    const file = this.newFile(area, name, extension);
    writeResultFile(this.context.folder.absolute(file), contents);
    return file;
  }

  /** The file is written in the cleanup, so that it has a command's last words. */
  keepOutput(name: string, output: () => string): string {
    const { host, folder } = this.context;
    const log = this.newFile('private', name, 'log');
    host.journal.defer(() => writeFile(folder.absolute(log), output(), { mode: 0o600 }));
    return log;
  }

  /** Starts one of the plan's commands in the fresh home. `ofApp` is the app's environment, if there is one. */
  start(command: readonly string[], ofApp: Record<string, string> | undefined, log?: string): Promise<OwnedProcess> {
    const { host, folder } = this.context;
    const [program = '', ...args] = command.map((word) => expand(word, this.variables));
    const own = ofApp ?? { ...homeVariables(this.home), TMPDIR: join(this.scratch, 'tmp'), ...this.env };
    return host.start({
      file: program.includes('/') ? resolve(this.subject.directory, program) : program,
      args,
      env: { PATH: process.env.PATH ?? '/usr/bin:/bin', ...own },
      cwd: this.home,
      log: log && folder.absolute(log),
    });
  }

  /** Keeps the marks, to which a failure may refer by line. */
  async keepMarks(): Promise<string | undefined> {
    if (!this.markLog) return undefined;
    const file = this.newFile('private', 'marks', 'jsonl');
    return copyFile(this.markLog.file, this.context.folder.absolute(file)).then(
      () => file,
      // The failure already says so if the app has removed the file.
      () => undefined,
    );
  }
}
