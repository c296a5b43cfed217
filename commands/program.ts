import { Console } from 'node:console';
import { Command, CommanderError, Option } from 'commander';
import { asFault, InvalidInput } from '../rig/base/fault.js';
import { rigVersion } from '../rig/base/version.js';
import type { Wiring } from '../rig/run/wiring.js';
import { InvalidPlan } from '../rig/schema/problems.js';
import type { CleanFlags } from './clean.js';
import type { CompareFlags } from './compare.js';
import type { DoctorFlags } from './doctor.js';
import { examples } from './examples.js';
import type { InitFlags } from './init.js';
import type { InspectFlags } from './inspect.js';
import { exitCodes, type JsonFlag, printJson } from './outcome.js';
import type { RecordFlags } from './record.js';
import type { ReportFlags } from './report.js';
import type { RunFlags } from './run.js';
import type { SelftestFlags } from './selftest.js';
import type { VerifyFlags } from './verify.js';
import type { Wire } from './wiring.js';

const outHelp = 'a new or empty folder for the results (default: a new one under apprig-runs/)';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Each command's code is loaded only when it runs, which keeps `--help` quick. */
function buildProgram(wire: Wire): Command {
  const program = new Command('apprig')
    .description('Performance and GUI acceptance rig for native desktop apps')
    .version(rigVersion())
    .exitOverride();
  const command = (usage: string, description: string): Command =>
    program
      .command(usage)
      .description(description)
      .option('--json', 'print one JSON document; progress goes to standard error');

  const desktopCommand = (usage: string, description: string): Command =>
    command(usage, description)
      .option('--authorize-desktop', 'macOS: let the run use your own desktop')
      .option('--disposable', 'macOS: this machine is thrown away after the run');

  const workCommand = (usage: string, description: string): Command =>
    desktopCommand(usage, description)
      .option('--pause-installed', "macOS: quit the app's installed copy for the run, and relaunch it afterwards")
      .option('--scenario <name>', 'only this scenario or variant (repeatable)', collect)
      .option('--pass <name>', 'only this pass (repeatable)', collect)
      .option('--cycles <n>', 'measure this many cycles in each scenario')
      .option('--max-time <duration>', 'stop after this long, such as 20min')
      .option('--out <dir>', outHelp);

  workCommand('run <plan>', 'launch the app in a fresh home, drive its scenarios and report')
    .option('--app <path>', "use this app instead of the plan's")
    .option(
      '--expect <field=value>',
      'refuse a build whose identity differs, as in revision=3f2a9c1 (repeatable)',
      collect,
    )
    .option('--jobs <n>', 'Linux: run up to this many passes at once; one with a budget or a measure still runs alone')
    .option('--shard <i/n>', 'only one share of the scenarios, such as 2/5, for a CI matrix')
    .option('--update-baselines', 'write the screenshots that are new or differ as their baselines')
    .option('--watch', 'Linux: show the app on your display; the timings are marked as disturbed')
    .option('--trace', 'keep a trace of the last steps also when a scenario passes')
    .addOption(
      new Option('--calibrate', 'try three cycles and at most three launches, without judging budgets').conflicts(
        'cycles',
      ),
    )
    .action(async (plan: string, flags: RunFlags) => {
      process.exitCode = await (await import('./run.js')).runCommand(plan, flags, wire);
    });

  workCommand('compare <plan|run> [run]', 'judge one build against another, or set two saved runs side by side')
    .option('--before <app>', 'the old build')
    .option('--after <app>', 'the new build')
    .option('--threshold <percent>', 'the least change that matters (default: 10%)')
    .option('--max-pairs <n>', 'the most launches of each build, for each pass (default: 40)')
    .action(async (first: string, second: string | undefined, flags: CompareFlags) => {
      const { compareBuilds, compareRuns } = await import('./compare.js');
      process.exitCode = await (second === undefined
        ? compareBuilds(first, flags, wire)
        : compareRuns(first, second, flags));
    });

  desktopCommand('init <app> [args...]', 'look at an app and write a first plan that passes')
    .option('--out <file>', 'where to write it; never overwritten (default: apprig.yaml)')
    .action(async (app: string, args: string[], flags: InitFlags) => {
      process.exitCode = await (await import('./init.js')).initCommand(app, args, flags, wire);
    });

  desktopCommand('inspect <app|plan> [args...]', "print the app's windows and elements as selectors, with a picture")
    .option('--app <path>', "use this app instead of the plan's")
    .option('--scenario <name>', "launch as this scenario does (default: the plan's first)")
    .option('--step <n>', 'stop after this step of the first cycle (default: after the setup)')
    .option('--ocr', 'also print the text that is read in windows that have an accessibility tree')
    .option('--out <dir>', outHelp)
    .action(async (target: string, args: string[], flags: InspectFlags) => {
      process.exitCode = await (await import('./inspect.js')).inspectCommand(target, args, flags, wire);
    });

  desktopCommand('record <app|plan> [args...]', 'show the app, and write what you do in it as a plan or a script')
    .option('--out <file>', 'a .yaml plan, or a .ts or .js script; never overwritten (default: recorded.yaml)')
    .option('--scenario <name>', "launch as this scenario does, and run its setup (default: the plan's first)")
    .option('--no-replay', 'write the file without running it')
    .action(async (target: string, args: string[], flags: RecordFlags) => {
      process.exitCode = await (await import('./record.js')).recordCommand(target, args, flags, wire);
    });

  command('check <plan>', 'validate a plan; needs no desktop').action(async (plan: string, flags: JsonFlag) => {
    process.exitCode = await (await import('./check.js')).checkCommand(plan, flags);
  });

  command('verify <plan>', "check the app's packaged identity; needs no desktop")
    .option('--app <path>', "use this app instead of the plan's")
    .option('--expect <field=value>', 'fail if the identity differs, as in revision=3f2a9c1 (repeatable)', collect)
    .action(async (plan: string, flags: VerifyFlags) => {
      process.exitCode = await (await import('./verify.js')).verifyCommand(plan, flags, wire);
    });

  command('read <kind> <file>', 'summarise saved tool output and judge it as evidence')
    .addHelpText('after', '\nKinds: xctrace, recorder-log, heap, vmmap, leaks, sample')
    .action(async (kind: string, file: string, flags: JsonFlag) => {
      process.exitCode = await (await import('./read.js')).readCommand(kind, file, flags);
    });

  desktopCommand('doctor', 'name each prerequisite, its state and its fix')
    .option('--request', 'macOS: ask for the permissions that are missing')
    .action(async (flags: DoctorFlags) => {
      process.exitCode = await (await import('./doctor.js')).doctorCommand(flags, wire);
    });

  desktopCommand('selftest', 'prove on this host that a clean app passes and each planted fault is caught')
    .option('--only <capability>', 'such as input, heap, cpu or beliefs (repeatable)', collect)
    .option('--bundle <file>', "also write a new JSON file with the versions, the tools' output and the app's trees")
    .option('--out <dir>', outHelp)
    .action(async (flags: SelftestFlags) => {
      process.exitCode = await (await import('./selftest.js')).selftestCommand(flags, wire);
    });

  command('report <run...>', 'write the reports of a saved run again, or merge the runs of a CI matrix')
    .option('--out <dir>', "a new or empty folder (default: the run's own, or a new one for several)")
    .action(async (runs: string[], flags: ReportFlags) => {
      process.exitCode = await (await import('./report.js')).reportCommand(runs, flags);
    });

  command('clean [dir]', 'finish the cleanup of killed runs, and prune old results; a dry run by default')
    .option('--keep <n>', 'remove all but the newest n results (default: remove none)')
    .option('--include-failed', 'also remove those that did not pass')
    .option('--apply', 'do it')
    .action(async (parent: string | undefined, flags: CleanFlags) => {
      process.exitCode = await (await import('./clean.js')).cleanCommand(parent, flags, wire);
    });
  for (const one of [program, ...program.commands])
    one.addHelpText('after', `\nExamples:\n${examples[one.name()]?.map((line) => `  apprig ${line}`).join('\n')}`);
  return program;
}

/** Node also ends, and with 0, when all that is left waits for ever, and when a plan's script calls `process.exit`. */
function reportEarlyEnd(code: number): void {
  if (code !== 0) return;
  process.stderr.write(
    "apprig stopped before it had finished, so there is no verdict. Unless the plan's own code called process.exit, this is a bug in apprig.\n",
  );
  process.exitCode = exitCodes.blocked;
}

/** Says why a command did not come to its end. */
async function reportError(error: unknown, json: boolean): Promise<void> {
  const isInvalid = error instanceof CommanderError || error instanceof InvalidInput;
  const { status, message: reason } = isInvalid
    ? { status: 'invalid' as const, message: error.message }
    : asFault(error);
  process.exitCode = exitCodes[status];
  if (!(error instanceof CommanderError)) process.stderr.write(`${reason}\n`);
  const problems =
    error instanceof InvalidPlan ? error.problems.map((problem) => ({ file: error.file, ...problem })) : [];
  // Standard output may be what failed, and standard error has the reason already.
  if (json) await printJson({ status, reason, problems }).catch(() => {});
}

export async function main(argv: readonly string[], wire: Wire): Promise<void> {
  // A reader that leaves early, as `head` does, must not cut the run or its cleanup short. `print` sees what is lost.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const json = argv.includes('--json');
  // What a plan's script logs must not get into the JSON.
  if (json) globalThis.console = new Console(process.stderr);
  process.once('exit', reportEarlyEnd);
  let [strayStep, hasEnded]: [Error | undefined, boolean] = [undefined, false];
  const reportStrayStep = async (): Promise<void> => {
    if (strayStep && hasEnded && !process.exitCode) await reportError(new InvalidInput(strayStep.stack), false);
  };
  // A script's step that nothing awaits is a mistake in the script, and the run can still be ended in good order.
  process.on('unhandledRejection', (error) => {
    if (!(error instanceof Error && error.name === 'StepError')) throw error;
    strayStep ??= error;
    void reportStrayStep();
  });
  // Nothing can be trusted after an error that nobody caught, so cleanup is left to the watchdog.
  process.on('uncaughtException', (error) => reportError(error, json).then(() => process.exit(exitCodes.blocked)));
  let wiring: Wiring | undefined;
  try {
    await buildProgram(async () => (wiring ??= await wire())).parseAsync(argv);
    hasEnded = true;
    await reportStrayStep();
  } catch (error) {
    if (!(error instanceof CommanderError && error.exitCode === 0)) await reportError(error, json);
  } finally {
    await wiring?.system.close?.();
    process.off('exit', reportEarlyEnd);
    // A server or a timer that a script has left running must not keep the command from ending.
    setTimeout(() => process.exit(), 1000).unref();
  }
}
