import { randomUUID } from 'node:crypto';
import { appendFile, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { now, sleep } from '../../rig/base/clock.js';
import { type Deadline, pollFor } from '../../rig/base/deadline.js';
import { blocked, failed, messageOf } from '../../rig/base/fault.js';
import { identityOf, type ProcessIdentity, type ProcessInfo, sameBirth } from '../../rig/model/processes.js';
import type { Launch, LaunchRequest } from '../../rig/ports/desktop.js';
import { markerVariable } from '../../rig/process/family.js';
import { homeVariables } from '../../rig/process/home.js';
import { complaintOf } from '../../rig/process/host.js';
import { type AppRecord, appMembers, doesAppsWork, launchedCandidates } from './app-family.js';
import { type Bundle, runningBundles } from './bundle.js';
import { captureWindow } from './capture.js';
import { macClipboard } from './clipboard.js';
import { findCrashReport } from './crash-report.js';
import { macDriver } from './driver.js';
import { watchLaunch } from './ending.js';
import { watchFrames } from './frames/watch.js';
import { NativeHelper } from './helper.js';
import { provideKeychain } from './keychain.js';
import type { LaunchedApp } from './launched-app.js';
import { plainEnvironment, type Tools } from './mac.js';
import type { MacSystem } from './system.js';
import { webEngineOf } from './web-engine.js';
import { Windows } from './windows.js';

/** `open` returns once the process has been started. */
const appearLimit = 10_000;
const libraryFolders = ['Preferences', 'Application Support', 'Caches', 'Logs'];

/** Starts the helper for this launch's accessibility calls. A hung call would outlive the rig, so it is in the journal. */
async function startHelper({ host, mac }: Tools): Promise<NativeHelper> {
  const helper = await host.own((marker) => new NativeHelper(mac.nativeEntry, { ...plainEnvironment(mac), ...marker }));
  host.journal.defer(() => helper.close());
  host.relyOn(() => helper.requireAnswer());
  // Its start must not count as the app's.
  await helper.ask('session');
  return helper;
}

/**
 * `open` fails if the app's output is to go under Documents, Desktop or Downloads, or to an external drive. So it goes
 * to the private folder, and to the results once the app has been stopped.
 */
async function stageLog({ host }: Tools, { scratch, log }: LaunchRequest): Promise<string> {
  const staged = join(scratch, `${randomUUID()}.log`);
  for (const file of [staged, log]) await writeFile(file, '', { mode: 0o600 });
  host.journal.defer(() => copyFile(staged, log));
  return staged;
}

async function requireOnlyCopy({ processes }: MacSystem, { id }: Bundle, ours?: ProcessIdentity): Promise<void> {
  const other = (await runningBundles(processes, [id])).find(
    ({ process }) => !sameBirth(process, ours) && process.parent !== ours?.pid,
  );
  if (other) throw blocked(`Another copy of the app is running: ${other.path}. Quit it first.`);
}

/** Launches through LaunchServices: an executable that is started directly may be unable to take the keyboard. */
export async function launchOnMac(
  system: MacSystem,
  tools: Tools,
  bundle: Bundle,
  request: LaunchRequest,
  deadline: Deadline,
  tabDoubt?: string,
): Promise<Launch> {
  const { processes, mac } = system;
  const { home } = request;
  for (const folder of libraryFolders) await mkdir(join(home, 'Library', folder), { recursive: true });
  const log = await stageLog(tools, request);
  await provideKeychain(tools, home);
  let members = async (): Promise<ProcessInfo[]> => [];
  const isOfApp = async (pid: number): Promise<boolean> => {
    const [own, [service]] = [await members(), await system.ask('panelServices', [pid])];
    return own.some((member) => member.pid === (service?.client ?? pid));
  };
  let windows: Windows | undefined;
  const isPrivate = async (number: number): Promise<boolean> => {
    // A window may be drawn before its process has been found.
    for (const start = now(); !windows && now() - start < appearLimit; ) await sleep(10);
    return windows?.isPrivate(number) ?? true;
  };
  const helper = await startHelper(tools);
  const clipboard = macClipboard(helper.ask, tools.host.journal, request.scratch);
  // If that fails, only a step that uses it does.
  if (request.usesClipboard) await clipboard.claim().catch(() => {});
  const engine = await webEngineOf(bundle);
  if (engine) await helper.ask('turnOnWith', engine.attribute);
  if (request.onFrames) {
    // The compiler and the stream have limits of their own, and neither is the app's time.
    const frames = await deadline.excluding(() => watchFrames(tools, { isOfApp, isPrivate }, deadline.signal));
    request.onFrames('unavailable' in frames ? { ...frames, screen: (await system.ask('session')).display } : frames);
  }
  await requireOnlyCopy(system, bundle);

  const newest = Math.max(...(await processes.list()).map(({ started }) => started));
  const record: AppRecord = {
    kind: 'mac-app',
    marker: randomUUID(),
    starter: tools.host.starter.identity,
    bundle: bundle.path,
    executable: bundle.executable,
    between: [newest, newest + 2000 * deadline.limit],
  };
  const environment = { ...request.env, ...homeVariables(home) };
  const env = { ...environment, [markerVariable]: record.marker };
  const variables = Object.entries(env).flatMap((pair) => ['--env', pair.join('=')]);
  const settings = ['-a', bundle.path, '--stdout', log, '--stderr', log, ...variables];
  deadline.signal.throwIfAborted();
  const entry = tools.host.journal.record(record);
  members = () => appMembers(processes, record);
  const since = Date.now();
  const args = request.args.length > 0 ? ['--args', ...request.args] : [];
  const opened = await tools.attempt('open', '-n', ...settings, ...args);
  if (opened.status !== 0) {
    entry.amend({ refused: true });
    throw failed(`The app could not be launched. ${complaintOf('open', opened)}`);
  }
  const unmet = `No process of ${bundle.executable} with the rig's environment appeared`;
  const look = () => launchedCandidates(processes, record).then((found) => found.length > 0 && found);
  const appeared = pollFor(appearLimit, unmet, look, deadline.signal);
  const [found, second] = await appeared.catch(async (error: unknown) => {
    deadline.signal.throwIfAborted();
    // The failure quotes the end of it.
    await copyFile(log, request.log);
    const report = await findCrashReport(mac, { bundleId: bundle.id }, { since, goneAt: now() }, deadline.signal);
    if (!report)
      throw failed(`${messageOf(error)} The app may have exited at once, or its executable may be a script.`);
    await appendFile(log, report.text);
    throw failed(
      `The app crashed as it started${report.cause ? `, with ${report.cause}` : ''}. The crash report follows its output.`,
    );
  });
  if (!found || second)
    throw blocked('Two processes of the app started at once, and the rig cannot tell which one it launched.');
  const main = identityOf(found);
  entry.amend({ root: main });

  const app: LaunchedApp = {
    system,
    main,
    members,
    tabDoubt,
    engine,
    ask: helper.ask,
    journal: tools.host.journal,
    capture: (number) => captureWindow(tools, number, request.scratch),
    async openUrl(url) {
      // A URL cannot be addressed to a PID. If ours has just died, the settings keep its successor isolated and owned.
      await requireOnlyCopy(system, bundle, app.main);
      const postedAt = now();
      const result = await tools.attempt('open', '-g', ...settings, '-u', url);
      if (result.status !== 0) throw failed(`The URL could not be sent. ${complaintOf('open', result)}`);
      return postedAt;
    },
  };
  windows = new Windows(app);
  const ending = watchLaunch(system, main, since);
  return {
    driver: macDriver(app, windows, clipboard),
    adopt(successor) {
      app.main = successor;
    },
    startedAt: opened.startedAt,
    environment,
    readOutput: () => readFile(log, 'utf8'),
    // The system's services are measured with the app, but never signalled: the rig did not start them.
    async processes() {
      const [own, services = []] = [await members(), await system.ask('processesRunFor', app.main.pid)];
      const isNew = (one: ProcessInfo): boolean => !own.some((member) => sameBirth(member, one));
      return [...own, ...services.filter((one) => one.started >= main.started && isNew(one) && doesAppsWork(one))];
    },
    ...ending,
    processesDoubt: async () =>
      (await system.ask('processesRunFor', app.main.pid))
        ? undefined
        : "This version of macOS does not say which processes work for the app, so WebKit's are left out of every figure.",
    async describe() {
      const { width, height } = (await system.ask('session')).display;
      const used: Record<string, string> = engine ? { accessibility: engine.attribute } : {};
      return { display: `${width}×${height} points`, tools: used, identity: {} };
    },
  };
}
