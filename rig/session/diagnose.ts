import { existsSync } from 'node:fs';
import { now } from '../base/clock.js';
import { briefly, inTime } from '../base/deadline.js';
import { asFault, type Fault, messageOf, type Status } from '../base/fault.js';
import { listed, quote } from '../base/words.js';
import { findingsIn } from '../checks/output.js';
import { describeWindows, textsIn } from '../ui/describe.js';
import { pictureOfWindows } from '../ui/picture.js';
import { judgeHelpers } from './helper-health.js';
import { withLastLines } from './last-lines.js';
import type { Failure } from './listener.js';
import { judgeOutput } from './output-health.js';
import { judgePages } from './page-health.js';
import { pingMainLoop } from './responsiveness.js';
import { AppEnded, patienceAfter, type RunningApp } from './running-app.js';
import { troubleOfHost } from './self-check.js';
import type { SessionState } from './workspace.js';

const lookLimit = 3000;
const pingLimit = 1000;
const pictureLimit = 10_000;

type Save = (area: 'evidence' | 'private', extension: string, contents: Buffer | string) => Promise<string>;
type Diagnosis = Pick<Failure, 'status' | 'code' | 'reason' | 'picture' | 'crashReport'>;

const isFailed = ({ status }: { status: Status }): boolean => status === 'failed';

/** Says what each window shows that the plan has no name for, such as a crash alert. */
async function describeUnnamed({ scene, firstWindow }: RunningApp): Promise<string> {
  const { accessibility, named } = scene;
  const lines = [];
  for (const window of await scene.windows()) {
    if (lines.length === 3 || window.id === firstWindow || (await named.namesOf(window).catch(() => [])).length > 0)
      continue;
    const texts = await textsIn(accessibility, window).catch(() => []);
    const says = texts.length > 0 ? `, which says ${listed(texts.map(quote), 3)}` : '';
    lines.push(`The plan has no name for the window ${quote(window.title)}${says}.`);
  }
  return lines.join('\n');
}

/** The cause that lies behind any other failure: a service of the rig's that is gone, or else the app's end. */
async function rootCause(app: RunningApp, save: Save, signal: AbortSignal): Promise<Diagnosis | undefined> {
  const { launch } = app;
  try {
    await launch.requireServices?.();
    await app.require();
    return undefined;
  } catch (error) {
    const { status, code = 'host', message: reason } = asFault(error);
    const report = error instanceof AppEnded && (await launch.crashReport?.(app.process, now(), signal));
    if (!report) return { status, code, reason };
    const crashReport = await save('private', report.extension, report.text);
    return {
      status: 'failed',
      code: 'crash',
      reason: `The app crashed${report.cause ? ` with ${report.cause}` : ''}.`,
      crashReport,
    };
  }
}

/** For this long, an app may answer queries that came after an input which it has yet to handle. */
const inputInQueue = 250;

/** Adds to how the app ended what its output says of that. */
async function withOutput(ending: string, app: RunningApp): Promise<string> {
  const { launch, process } = app;
  const query = app.scene.accessibility.lastQuery();
  // Until it has handled an input and answered again, that input is the likelier cause.
  const isSuspect = query && query.answeredAt > app.scene.lastInputAt + inputInQueue;
  const reason = isSuspect
    ? `${ending}\nIt ended while apprig was asking it for ${query.what}, which may be the cause.`
    : ending;
  const output = await launch.readOutput().catch(() => '');
  if (!process) return withLastLines(reason, output);
  const errors = findingsIn(output).flatMap(({ kind, what }) => (kind === 'uncaught' ? what : []));
  return errors.length > 0 ? `${reason}\nIts output shows ${listed(errors, 5)}.` : reason;
}

/** Adds to a failure what was there instead, and a picture. Trouble in doing so is told, and hides nothing. */
async function lookInto(fault: Fault, app: RunningApp, session: SessionState, save: Save): Promise<Diagnosis> {
  const { driver } = app.scene;
  const look = (unmet: string, words: Promise<string> | undefined): Promise<string> =>
    inTime(lookLimit, unmet, words ?? Promise.resolve('')).catch(messageOf);
  // Asked first, since a capture can itself move the focus.
  const circumstance = await briefly(lookLimit, undefined, async () => driver.circumstance?.());
  const trouble =
    isFailed(fault) && !circumstance?.blocks ? await troubleOfHost(fault, app, session.workspace.seen) : undefined;
  const isOfHost = circumstance?.blocks || trouble !== undefined;
  const ping = (): Promise<boolean | undefined> => briefly(pingLimit, undefined, () => pingMainLoop(driver, app.owner));
  const isHung = !trouble && fault.code !== 'hang' && app.process && (await ping()) === undefined;
  const lines = [
    fault.message,
    trouble ?? circumstance?.note ?? (fault.code === 'no-effect' && driver.inputAdvice?.()),
    isHung && "The app's main loop does not answer.",
    // A window that stays blank may have lost its renderer.
    ...(app.process ? await judgeHelpers(app).catch(() => []) : []).map(({ reason }) => reason),
    ...(await judgeOutput(app, session).catch(() => [])).filter(isFailed).map(({ reason }) => reason),
    await look('The app did not answer an accessibility query', fault.explain?.()),
    await look('The windows could not be listed', describeWindows(driver)),
    await briefly(lookLimit, undefined, () => describeUnnamed(app)),
    fault.hint,
  ];
  let picture: string | undefined;
  try {
    const png = await inTime(pictureLimit, 'The capture did not finish', pictureOfWindows(driver));
    picture = png && (await save('evidence', 'png', png));
  } catch (error) {
    lines.push(`There is no picture: ${messageOf(error)}`);
  }
  // After the picture, since it resizes the windows. That would close a menu, which a client may go on with.
  const asksPages =
    app.process &&
    !isHung &&
    !isOfHost &&
    fault.code !== 'hang' &&
    isFailed(fault) &&
    !app.scene.lastListed.some(({ transient }) => transient);
  const pages = asksPages
    ? await judgePages(app, patienceAfter(undefined), session.context.signal).catch(() => [])
    : [];
  const hungPage = pages.find(isFailed);
  return {
    status: isOfHost ? 'blocked' : fault.status,
    code: isOfHost ? 'host' : (isHung || hungPage) && isFailed(fault) ? 'hang' : fault.code,
    reason: [...new Set([...lines, hungPage?.reason])].filter(Boolean).join('\n'),
    picture,
  };
}

/** Says what lies behind an error, with evidence in files that start with `name`. */
export async function diagnose(
  error: unknown,
  session: SessionState & { app?: RunningApp },
  name: string,
): Promise<Failure> {
  const { context, workspace, app } = session;
  const { check, callLog, log } = asFault(error);
  const fault = await context.host.blame(error);
  const save: Save = (area, extension, contents) => workspace.save(area, name, extension, contents);
  const cause = app && (await rootCause(app, save, context.signal));
  if (app && cause?.status === 'failed') cause.reason = await withOutput(cause.reason, app);
  const hasOutput = app && !check && existsSync(context.folder.absolute(app.output));
  return {
    status: fault.status,
    code: fault.code,
    reason: fault.message,
    ...(cause ?? (app && !check && !app.end ? await lookInto(fault, app, session, save) : {})),
    check,
    callLog: callLog?.length ? callLog : undefined,
    log: log ?? (hasOutput ? app.output : undefined),
    marks: await workspace.keepMarks(),
  };
}
