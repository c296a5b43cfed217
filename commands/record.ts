import { writeFileSync } from 'node:fs';
import { painterFor, terminalReporter } from '../reports/terminal.js';
import { printable, problemLines } from '../reports/text.js';
import { blocked, messageOf, worstStatus } from '../rig/base/fault.js';
import { visit } from '../rig/explore/visit.js';
import type { Reporter } from '../rig/model/result.js';
import type { Check } from '../rig/model/scenarios-file.js';
import { loadPlan } from '../rig/plan/load.js';
import type { Consent } from '../rig/ports/desktop.js';
import { capture } from '../rig/record/capture.js';
import { inferSteps } from '../rig/record/infer.js';
import { writePlan, writeScript } from '../rig/record/write.js';
import type { Wiring } from '../rig/run/wiring.js';
import type { Session } from '../rig/session/session.js';
import { say } from './console.js';
import { exitCodeFor, listenForInterrupts } from './interrupts.js';
import { inScratchFolder, runJob } from './jobs.js';
import type { Outcome } from './outcome.js';
import { schemaFrom } from './plan-paths.js';
import { isScript, type Subject, subjectOf } from './record-subject.js';
import { checksAnything, type Recorded, type Replay, summaryOf, verdictOn } from './record-summary.js';
import type { Wire } from './wiring.js';

interface RecordFlags extends Consent {
  out?: string;
  scenario?: string;
  replay: boolean;
}

const byCtrlC = 130;

/** The file is written before the cleanup, which a second Ctrl-C may cut short. */
async function recordIn(session: Session, { start, file }: Subject, stop: AbortSignal): Promise<Recorded> {
  const { trouble, ...recording } = await capture(session, stop, () =>
    say('Recording. Use the app, then press Ctrl-C here or quit the app.'),
  );
  const taken = { windows: Object.keys(start.plan.windows ?? {}), vars: Object.keys(start.scenario.vars ?? {}) };
  const inferred = inferSteps(recording, taken);
  const { steps } = inferred;
  if (steps.every(({ action }) => !action)) return { steps, trouble, isWritten: false };
  const text = isScript(file) ? writeScript(start, inferred) : writePlan(start, inferred, schemaFrom(file));
  try {
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    say(text);
    throw blocked(`${file} cannot be written, so the recording is printed above: ${messageOf(error)}`);
  }
  return { steps, trouble, isWritten: true };
}

function record(
  subject: Subject,
  consent: Consent,
  wiring: Wiring,
  stop: AbortSignal,
): Promise<{ recorded?: Recorded; problems: Check[] }> {
  // Once the person has the app, a signal ends the recording and not the work.
  const launching = new AbortController();
  const abandon = (): void => launching.abort(stop.reason);
  stop.addEventListener('abort', abandon);
  return inScratchFolder('record', async (folder) => {
    const request = { app: subject.app, folder, consent: { ...consent, watch: true }, signal: launching.signal };
    const { found, problems } = await visit(subject.destination, request, wiring, (session) => {
      stop.removeEventListener('abort', abandon);
      return recordIn(session, subject, stop);
    });
    // The recording says itself how it ended. The files of a problem go with the scratch folder.
    const others = problems.filter(({ stage }) => !found || stage === 'cleanup');
    return { recorded: found, problems: others.map(({ log: _, picture: __, ...problem }) => problem) };
  });
}

async function replay(file: string, flags: Consent, wiring: Wiring, signal: AbortSignal): Promise<Replay> {
  say(`Replaying ${file}`);
  const { disposable, authorizeDesktop } = flags;
  const view = (out: string): Reporter => terminalReporter(process.stderr, process.stderr, out);
  try {
    const plan = await loadPlan(file);
    const { result, out } = await runJob(plan, { disposable, authorizeDesktop }, { wiring, view, signal });
    const { status } = result.scenarios;
    return { status: status === 'running' ? 'blocked' : status, out };
  } catch (error) {
    say(messageOf(error));
    return { status: 'blocked' };
  }
}

export async function execute(target: string, args: string[], flags: RecordFlags, wire: Wire): Promise<Outcome> {
  const wiring = await wire();
  const subject = await subjectOf(target, args, flags, wiring.system.platform);
  const { file } = subject;
  const signal = listenForInterrupts();
  const { recorded, problems } = await record(subject, flags, wiring, signal);
  for (const problem of problems)
    process.stderr.write(`${problemLines('', problem, target, '', painterFor(process.stderr)).join('\n')}\n`);
  for (const line of recorded ? summaryOf(file, recorded) : []) say(line);

  const isInterrupted = signal.aborted && (!recorded || exitCodeFor('interrupted') !== byCtrlC);
  const isOfUse = recorded !== undefined && checksAnything(recorded);
  // After the Ctrl-C that ended the recording, another leaves at once, and the watchdog cleans up.
  const unspent = signal.aborted ? new AbortController().signal : signal;
  const replayed = flags.replay && isOfUse && !isInterrupted ? await replay(file, flags, wiring, unspent) : undefined;
  const status =
    isInterrupted || replayed?.status === 'interrupted'
      ? 'interrupted'
      : worstStatus([
          replayed?.status ?? (recorded && !isOfUse ? 'blocked' : 'passed'),
          ...problems.map((problem) => problem.status),
          recorded?.trouble?.status ?? 'passed',
        ]);
  const reason = recorded?.trouble?.message ?? problems[0]?.reason;
  const plan = recorded?.isWritten ? file : null;
  const document = { status, reason, plan, steps: recorded?.steps ?? [], replay: replayed ?? null };
  return { status, document, lines: recorded ? [printable(verdictOn(file, recorded, replayed))] : [] };
}
