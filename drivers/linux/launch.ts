import { readFile } from 'node:fs/promises';
import { now, sleep } from '../../rig/base/clock.js';
import type { Deadline } from '../../rig/base/deadline.js';
import { messageOf } from '../../rig/base/fault.js';
import { type Ending, identityOf, type ProcessIdentity, signalName } from '../../rig/model/processes.js';
import type { Launch, LaunchRequest } from '../../rig/ports/desktop.js';
import type { Circumstance } from '../../rig/ports/driver.js';
import type { NoFrames } from '../../rig/ports/frames.js';
import type { Host, OwnedProcess } from '../../rig/process/host.js';
import { appearanceDoubt, setAppearance } from './appearance.js';
import { AtspiAccessibility } from './atspi/accessibility.js';
import { Bus, registryName } from './atspi/bus.js';
import type { Toolkit } from './atspi/toolkit.js';
import { toolkitSettings, toolkitVariables } from './atspi/toolkits/registry.js';
import { freshFolders, shortPathTo, withJavaHome } from './folders.js';
import type { ProgramPaths } from './programs.js';
import { Services } from './service.js';
import { keepCoveredPixels } from './x11/capture.js';
import { XClipboard } from './x11/clipboard.js';
import { connectToDisplay } from './x11/connection.js';
import { watchFrames } from './x11/frames.js';
import { holdingsOf } from './x11/holdings.js';
import { GuardedInput } from './x11/input.js';
import { Keymap } from './x11/keymap.js';
import { listenerOn } from './x11/listener.js';
import { announceScale } from './x11/scaling.js';
import { depth, Screen } from './x11/screen.js';
import { hasOtherManager } from './x11/window-states.js';
import { XWindowSystem } from './x11/window-system.js';
import { WindowTracker } from './x11/windows.js';
import { showPointer, xephyr } from './x11/xephyr.js';
import { startXServer, xvfb } from './x11/xvfb.js';

const endingWait = 500;
const drainWait = 200;

const otherBus: Circumstance = {
  blocks: false,
  note: "The app's launcher has given it another session bus, as dbus-run-session does, and its tree may be on that. The rig's bus is private already, so start the app without one.",
};
const otherManager: Circumstance = {
  blocks: true,
  note: "The app or its launcher has started a window manager. The rig manages its display's windows itself, so start the app without one.",
};

/** Starts a display, a bus and then the app. Of the rig's own environment, only PATH is passed on. */
export async function launchOnLinux(
  paths: ProgramPaths,
  executable: string,
  request: LaunchRequest,
  deadline: Deadline,
  isWatched = false,
): Promise<Launch> {
  const { host } = request;
  const scratch = await shortPathTo(request.scratch, host.journal);
  const base = {
    PATH: process.env.PATH ?? '/usr/local/bin:/usr/bin:/bin',
    LANG: 'C.UTF-8',
    ...(await freshFolders(request.home, scratch)),
  };
  const appearance = await setAppearance(request);
  const services = new Services(host);
  const screen = new Screen(request.scale);
  const server = isWatched ? xephyr(screen) : xvfb(paths.xvfb, screen);
  const display = await startXServer(services, server, request.scratch, base, deadline);
  const onDisplay = { ...base, DISPLAY: `:${display.number}`, XAUTHORITY: display.authorityFile };
  const x = await deadline.race(connectToDisplay(display), {
    unmet: `${server.name} did not answer`,
    status: 'blocked',
  });
  host.journal.defer(x.close);
  if (isWatched) showPointer(x);
  if (request.capturesCovered) await deadline.race(keepCoveredPixels(x));

  if (request.onFrames) {
    const unavailable = (error: unknown): NoFrames => ({
      unavailable: `The X server gives none: ${messageOf(error)}.`,
      screen: screen.bounds,
    });
    request.onFrames(await deadline.race(watchFrames(x, host.journal).catch(unavailable)));
  }

  const appProcess = async (pid: number): Promise<ProcessIdentity | undefined> => {
    const { pid: root, members } = await starting;
    const member =
      pid === root ? await host.system.processes.find(pid) : (await members()).find((one) => one.pid === pid);
    return member && identityOf(member);
  };
  const tracker = new WindowTracker(x, appProcess);
  const keymap = new Keymap(x);
  await deadline.race(keymap.update());
  const input = new GuardedInput(x, tracker, keymap);
  const scaling = announceScale(x);
  const bus = await Bus.start(services, paths, scratch, onDisplay, deadline);
  // Without this property Qt 5 races its own connection to the bus, and in most launches never registers.
  const { AT_SPI_BUS, STRING } = x.atoms;
  await deadline.race(x.query('ChangeProperty', 0, x.root, AT_SPI_BUS, STRING, 8, Buffer.from(bus.address)));
  const windows = new XWindowSystem(x, tracker);
  const accessibility = new AtspiAccessibility(bus, windows, screen.scale);

  deadline.signal.throwIfAborted();
  const settings = toolkitSettings(executable, request.env);
  // The display and the bus come last: a plan cannot send the app to somebody's real desktop.
  const env = {
    ...toolkitVariables,
    GIO_USE_VFS: 'local',
    // The private bus has no dconf.
    GSETTINGS_BACKEND: request.homeIsKept ? 'keyfile' : 'memory',
    ...base,
    ...appearance,
    ...scaling,
    ...request.env,
    ...settings,
    JAVA_TOOL_OPTIONS: withJavaHome(request.home, settings.JAVA_TOOL_OPTIONS ?? request.env.JAVA_TOOL_OPTIONS),
    DISPLAY: onDisplay.DISPLAY,
    XAUTHORITY: onDisplay.XAUTHORITY,
    ...bus.variables,
  };
  const starting = host.start({ file: executable, args: request.args, env, cwd: request.home, log: request.log });
  const app = await starting;
  const toolkitOfApp = async (): Promise<Toolkit | undefined> =>
    accessibility.roots.toolkitOf((await windows.list())[0]?.owner.pid ?? app.pid);
  const busDoubt = async (): Promise<Circumstance | undefined> => {
    const [window] = await windows.list();
    if (!window || accessibility.roots.knows(window.owner.pid)) return undefined;
    const variables = await host.system.processes.environment(window.owner.pid);
    return variables.includes(`DBUS_SESSION_BUS_ADDRESS=${bus.address}`) ? undefined : otherBus;
  };
  return {
    driver: {
      windows,
      input,
      accessibility,
      clipboard: new XClipboard(x),
      circumstance: async () => ((await hasOtherManager(x)) ? otherManager : busDoubt()),
      listen: isWatched ? listenerOn(display, x, tracker, host.journal) : undefined,
    },
    startedAt: app.startedAt,
    environment: env,
    async readOutput() {
      // Its last words may still be on their way to the file. A child that survives it keeps the streams open.
      if (app.ending) await Promise.race([app.drained, sleep(drainWait)]);
      return readFile(request.log, 'utf8');
    },
    processes: app.members,
    displayHoldings: () => holdingsOf(x),
    broken: services.broken,
    requireServices: () =>
      services.require({
        [server.name]: () => x.query('GetInputFocus'),
        'dbus-daemon': () => bus.askDaemon('NameHasOwner', registryName),
        'at-spi2-registryd': () =>
          bus.call({ destination: registryName, path: '/', interface: 'org.freedesktop.DBus.Peer', member: 'Ping' }),
      }),
    isDisplayClosed: () => isWatched && services.firstEnded?.name === server.name,
    endingOf: (gone) => endingOf(host, app, gone),
    appearanceDoubt: async () => appearanceDoubt(await toolkitOfApp()),
    async describe() {
      const { vendor, release } = x.display;
      const toolkit = await toolkitOfApp();
      const switches = toolkit?.switchedOnBy?.(settings);
      return {
        display: `${server.name} ${screen.pixels.width}×${screen.pixels.height}×${depth} at ${screen.dpi} dpi, no window manager${isWatched ? ', watched' : ''}`,
        tools: { [server.name]: `${vendor} ${release}`, ...(switches && { accessibility: switches }) },
        identity: toolkit
          ? { toolkit: `${toolkit.identity.name} ${toolkit.identity.version}` }
          : ({} as Record<string, string>),
      };
    },
  };
}

/** Only a parent learns how a process ended: the watchdog for its own and its adopted children, or else a wrapper. */
async function endingOf(host: Host, app: OwnedProcess, gone: ProcessIdentity | undefined): Promise<Ending> {
  const wrapped = gone !== undefined && gone.pid !== app.pid;
  // A wrapper that the rig has stopped, or that left at once, has not seen the app end.
  const hasLeft = (): boolean => wrapped && (app.ending?.status === 0 || app.ending?.signal === 'SIGTERM');
  const leftEarlier = hasLeft();
  for (const start = now(); now() - start < endingWait; await sleep(5)) {
    const adopted = wrapped ? host.starter.endingOf(gone.pid) : undefined;
    if (adopted) return adopted;
    if (app.ending && !leftEarlier) break;
  }
  if (wrapped && app.ending?.signal === 'SIGTERM') return {};
  // A shell passes on its child's signal as 128 plus its number.
  const signal = wrapped && app.ending?.status ? signalName(app.ending.status - 128) : undefined;
  if (signal) return { signal };
  return wrapped && app.ending?.status === 0 ? { status: 0, isLaunchers: true } : (app.ending ?? {});
}
