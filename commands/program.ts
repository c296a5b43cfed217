import { Console } from 'node:console';
import { Command, CommanderError, Option } from 'commander';
import { asFault, InvalidInput } from '../rig/base/fault.js';
import { rigVersion } from '../rig/base/version.js';
import type { Wiring } from '../rig/run/wiring.js';
import { InvalidPlan } from '../rig/schema/problems.js';
import { examples } from './examples.js';
import { exitCodeFor } from './interrupts.js';
import { exitCodes, type Outcome, printJson, printOutcome } from './outcome.js';
import type { Wire } from './wiring.js';

const outHelp = 'a new or empty folder for the results (default: a new one under apprig-runs/)';

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

interface CommandModule {
  /** Takes the command's arguments, its flags and then a `Wire`. */
  execute(...parameters: unknown[]): Promise<Outcome>;
}

function buildProgram(wire: Wire): Command {
  const program = new Command('apprig')
    .description('Performance and GUI acceptance rig for native desktop apps')
    .version(rigVersion())
    .exitOverride();

  /** Each command's code is loaded only when it runs, which keeps `--help` quick. */
  const lazily = (load: () => Promise<CommandModule>) =>
    async function (this: Command): Promise<void> {
      const outcome = await (await load()).execute(...this.processedArgs, this.opts(), wire);
      await printOutcome(outcome, this.opts());
      process.exitCode = exitCodeFor(outcome.status);
    };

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
    .action(lazily(() => import('./run.js')));

  workCommand('compare <plan|run> [run]', 'judge one build against another, or set two saved runs side by side')
    .option('--before <app>', 'the old build')
    .option('--after <app>', 'the new build')
    .option('--threshold <percent>', 'the least change that matters (default: 10%)')
    .option('--max-pairs <n>', 'the most launches of each build, for each pass (default: 40)')
    .action(lazily(() => import('./compare.js')));

  desktopCommand('init <app> [args...]', 'look at an app and write a first plan that passes')
    .option('--out <file>', 'where to write it; never overwritten (default: apprig.yaml)')
    .action(lazily(() => import('./init.js')));

  desktopCommand('inspect <app|plan> [args...]', "print the app's windows and elements as selectors, with a picture")
    .option('--app <path>', "use this app instead of the plan's")
    .option('--scenario <name>', "launch as this scenario does (default: the plan's first)")
    .option('--step <n>', 'stop after this step of the first cycle (default: after the setup)')
    .option('--ocr', 'also print the text that is read in windows that have an accessibility tree')
    .option('--out <dir>', outHelp)
    .action(lazily(() => import('./inspect.js')));

  desktopCommand('record <app|plan> [args...]', 'show the app, and write what you do in it as a plan or a script')
    .option('--out <file>', 'a .yaml plan, or a .ts or .js script; never overwritten (default: recorded.yaml)')
    .option('--scenario <name>', "launch as this scenario does, and run its setup (default: the plan's first)")
    .option('--no-replay', 'write the file without running it')
    .action(lazily(() => import('./record.js')));

  command('check <plan>', 'validate a plan; needs no desktop').action(lazily(() => import('./check.js')));

  command('verify <plan>', "check the app's packaged identity; needs no desktop")
    .option('--app <path>', "use this app instead of the plan's")
    .option('--expect <field=value>', 'fail if the identity differs, as in revision=3f2a9c1 (repeatable)', collect)
    .action(lazily(() => import('./verify.js')));

  command('read <kind> <file>', 'summarise saved tool output and judge it as evidence')
    .addHelpText('after', '\nKinds: xctrace, recorder-log, heap, vmmap, leaks, sample, malloc-history, crash')
    .action(lazily(() => import('./read.js')));

  desktopCommand('doctor', 'name each prerequisite, its state and its fix')
    .option('--request', 'macOS: ask for the permissions that are missing')
    .action(lazily(() => import('./doctor.js')));

  desktopCommand('selftest', 'prove on this host that a clean app passes and each planted fault is caught')
    .option('--only <capability>', 'such as input, heap, cpu or beliefs (repeatable)', collect)
    .option('--bundle <file>', "also write a new JSON file with the versions, the tools' output and the app's trees")
    .option('--out <dir>', outHelp)
    .action(lazily(() => import('./selftest.js')));

  command('report <run...>', 'write the reports of a saved run again, or merge the runs of a CI matrix')
    .option('--out <dir>', "a new or empty folder (default: the run's own, or a new one for several)")
    .action(lazily(() => import('./report.js')));

  command('clean [dir]', 'finish the cleanup of killed runs, and prune old results; a dry run by default')
    .option('--keep <n>', 'remove all but the newest n results (default: remove none)')
    .option('--include-failed', 'also remove those that did not pass')
    .option('--apply', 'do it')
    .action(lazily(() => import('./clean.js')));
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
