import { copyFile, mkdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { asFault, failed } from '../base/fault.js';
import { type Scenario, stepsOf } from '../model/plan.js';
import { describeEnding } from '../model/processes.js';
import { expand, type Variables } from '../model/text.js';
import type { Job } from '../ports/instruments.js';
import { homeVariables, makeFreshHome } from '../process/home.js';
import type { OwnedProcess } from '../process/host.js';
import { MarkLog, marksVariable } from '../process/mark-log.js';
import type { RunContext } from '../run/context.js';
import { Inspection } from './inspection.js';
import type { RunningApp } from './running-app.js';

/** What one pass works in: a fresh home, the plan's variables, the marks, and the app if there is one. */
export class Session {
  variables: Variables = {};
  app?: RunningApp;
  /** Only in a run's timing pass: pictures and audits would disturb a tool, and repeat themselves. */
  readonly inspection?: Inspection;
  readonly home: string;
  /** The plan's, with its variables filled in. */
  readonly env: Record<string, string>;
  /** Aborts when the run does, or when the app, the load or a tool is gone. */
  readonly signal: AbortSignal;
  private readonly broken = new AbortController();
  private markLog?: MarkLog;
  private load?: OwnedProcess;

  private constructor(
    readonly run: RunContext,
    readonly scenario: Scenario,
    readonly pass: string,
    readonly scratch: string,
  ) {
    this.home = join(scratch, 'home');
    this.signal = this.broken.signal;
    if (pass === 'timing' && run.acceptance) this.inspection = new Inspection(this, run.acceptance.updateBaselines);
    this.stopOn(run.signal);
    this.enterCycle();
    const planned = Object.entries({ ...run.plan.app.env, ...scenario.env });
    this.env = Object.fromEntries(planned.map(([name, value]) => [name, expand(value, this.variables)]));
  }

  static async open(run: RunContext, scenario: Scenario, pass: string): Promise<Session> {
    const session = new Session(run, scenario, pass, await run.host.scratchFolder());
    await makeFreshHome(session.home, run.plan.app.home);
    if (!scenario.launches) await mkdir(join(session.scratch, 'tmp'));
    if (Object.keys(session.env).length > 0) run.secrets.planned.push({ ...session.env });
    const awaitsMark = stepsOf(scenario).some(({ effects }) => effects.some(({ kind }) => kind === 'mark'));
    // An app that is not asked for marks need not spend time on them.
    if (awaitsMark || scenario.marks.length > 0 || run.plan.app.ready?.mark) {
      const log = new MarkLog(join(session.scratch, 'marks.jsonl'));
      run.host.journal.defer(() => log.close());
      [session.markLog, session.env[marksVariable]] = [log, log.file];
    }
    return session;
  }

  get hasMarks(): boolean {
    return this.markLog !== undefined;
  }

  get marks(): MarkLog {
    if (!this.markLog) throw new Error('this scenario has no marks');
    return this.markLog;
  }

  get launched(): RunningApp {
    if (!this.app) throw new Error('this scenario launches no app');
    return this.app;
  }

  /** Sets the variables for a cycle, or for `setup`. */
  enterCycle(cycle?: number): void {
    const vars = Object.entries(this.scenario.vars).map(([name, values]) => [
      `vars.${name}`,
      values[((cycle ?? 1) - 1) % values.length],
    ]);
    this.variables = {
      ...this.run.variables,
      ...Object.fromEntries(vars),
      ...(cycle && { cycle: String(cycle) }),
      home: this.home,
    };
  }

  /** A new path within the result folder. */
  newFile(area: 'evidence' | 'private', name: string, extension: string): string {
    const stem = [this.run.label, this.scenario.name, area === 'private' && this.pass, name].filter(Boolean).join('-');
    return this.run.folder.newFile(area, stem, extension);
  }

  /** What a tool needs to look at the app. */
  get job(): Job {
    const privateFile = (name: string, extension: string): string =>
      this.run.folder.absolute(this.newFile('private', name, extension));
    return { target: this.launched.owner, signal: this.signal, privateFile };
  }

  stop(reason: unknown, check?: string): void {
    this.broken.abort(check ? Object.assign(asFault(reason), { check }) : reason);
  }

  /** Ends the pass when something that it relies on breaks, as a failure of that check. */
  stopOn(broken: AbortSignal, check?: string): void {
    const stop = (): void => this.stop(broken.reason, check);
    if (broken.aborted) stop();
    broken.addEventListener('abort', stop);
    this.run.host.journal.defer(() => broken.removeEventListener('abort', stop));
  }

  /** Starts one of the plan's commands in the fresh home, with the app's environment. */
  start(command: readonly string[], log?: string): Promise<OwnedProcess> {
    const [program = '', ...args] = command.map((word) => expand(word, this.variables));
    const own = this.app?.launch.environment ?? {
      ...homeVariables(this.home),
      TMPDIR: join(this.scratch, 'tmp'),
      ...this.env,
    };
    return this.run.host.start({
      file: program.includes('/') ? resolve(this.run.plan.directory, program) : program,
      args,
      env: { PATH: process.env.PATH ?? '/usr/bin:/bin', ...own },
      cwd: this.home,
      log: log && this.run.folder.absolute(log),
    });
  }

  async startLoad(): Promise<void> {
    const { load } = this.scenario;
    if (!load) return;
    const log = this.newFile('private', 'load', 'log');
    this.load = await this.start(load, log).catch((error: unknown) => {
      throw Object.assign(asFault(error), { check: 'load' });
    });
    this.load.ended.then((ending) => {
      const reason = `The load, ${basename(load[0] ?? '')}, ${describeEnding(ending)}. It must run until the last cycle is over.`;
      this.stop(Object.assign(failed(reason), { log }), 'load');
    });
  }

  /** Throws if anything has broken, also if the news of it is still on its way. */
  async requireWhole(): Promise<void> {
    if (this.load && !(await this.run.host.system.processes.find(this.load.pid))) await this.load.ended;
    this.signal.throwIfAborted();
    await this.app?.require();
  }

  /** Keeps the marks, to which a failure may refer by line. */
  async keepMarks(): Promise<string | undefined> {
    if (!this.markLog) return undefined;
    const file = this.newFile('private', 'marks', 'jsonl');
    return copyFile(this.markLog.file, this.run.folder.absolute(file)).then(
      () => file,
      // The failure already says so if the app has removed the file.
      () => undefined,
    );
  }
}
