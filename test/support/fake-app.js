// An app whose screen is a model in memory, behind the driver's ports, on a virtual clock.
// Its process is a real one that only sleeps, since the rig signals it.
import './virtual-clock.js';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { after, now, sleep } from '../../dist/rig/base/clock.js';
import { asFault } from '../../dist/rig/base/fault.js';
import { Timings } from '../../dist/rig/listeners/timings.js';
import { portableRoles } from '../../dist/rig/model/elements.js';
import { blankImage, crop, fill, sameImage } from '../../dist/rig/model/image.js';
import { appAlone, planOf } from '../../dist/rig/plan/load.js';
import { ResultFolder } from '../../dist/rig/results/folder.js';
import { Secrets } from '../../dist/rig/results/secrets.js';
import { runPass } from '../../dist/rig/run/pass.js';
import { Session } from '../../dist/rig/session/session.js';
import { newFinalLooks } from '../../dist/rig/ui/final-look.js';

const windowSize = { width: 40, height: 80 };
const wholeScreen = { x: 0, y: 0, width: 6 * windowSize.width, height: windowSize.height };
const rowHeight = 8;
/** So that a loop of questions takes time. */
const answerTime = 0.1;

export class Screen {
  /** By id, which is also the name that a plan has for some. */
  windows = new Map();
  elements = new Map();
  /** What each key does, by its label. `click` and `type` get the element and the text. */
  on = {};
  isHung = false;
  /** How long a change takes to reach the screen. */
  drawTime = 8;
  /** Boxes that are drawn over the windows, each with a `colour`. No element tells of them. */
  canvas = [];
  /** Stands in for text recognition, which by default is not installed. */
  read;

  window(id, { title = id, isAlert = false, open = true } = {}) {
    const bounds = { x: this.windows.size * windowSize.width, y: 0, ...windowSize };
    const window = { id, title, open, bounds, rows: 0 };
    this.windows.set(id, window);
    window.root = this.add(undefined, { role: 'window', name: title, isAlert, window: id });
    return window;
  }

  add(parent, facts) {
    const element = { name: '', value: '', shown: true, children: [], window: parent?.window, ...facts };
    element.ref = `${element.window} ${this.elements.size}`;
    const row = this.windows.get(element.window).rows++ % (windowSize.height / rowHeight);
    element.bounds = { x: 4, y: row * rowHeight + 2, width: 32, height: 4 };
    this.elements.set(element.ref, element);
    parent?.children.push(element);
    return element;
  }

  /** A white window, with a black bar for each element whose length and notches come of its texts. */
  paint() {
    const image = fill(blankImage(wholeScreen), wholeScreen, 0xff000000);
    for (const { open, bounds } of this.windows.values()) if (open) fill(image, bounds, 0xffffffff);
    for (const { shown, window, bounds, name, value } of this.elements.values()) {
      const { open, bounds: place } = this.windows.get(window);
      if (!open || !shown) continue;
      const hash = [...(name + value)].reduce((sum, letter) => (31 * sum + letter.codePointAt(0)) % 65_521, 0);
      const x = place.x + bounds.x;
      fill(image, { ...bounds, x, height: 2, width: 4 + 4 * (hash % 7) }, 0xff000000);
      for (let bit = 0; bit < 16; bit += 1) {
        const notch = { x: x + 4 * (bit % 8), y: bounds.y + 2 + (bit >> 3), width: 4, height: 1 };
        if ((hash >> bit) & 1) fill(image, notch, 0xff000000);
      }
    }
    for (const box of this.canvas) fill(image, box, box.colour);
    return image;
  }
}

function framesOf(screen, { journal }) {
  const listeners = [];
  let shown = blankImage(wholeScreen);
  let isOver = false;
  journal.defer(() => (isOver = true));
  const draw = () => {
    const image = isOver || screen.isFrozen ? shown : screen.paint();
    if (sameImage(image, shown)) return;
    shown = image;
    for (const listener of listeners) listener({ ...image, at: now() });
  };
  return {
    screen: wholeScreen,
    period: 16,
    listen: (listener) => listeners.push(listener),
    flush: async () => {},
    invalidate: () => after(screen.drawTime, draw),
  };
}

function driverOf(screen, owner, frames) {
  const open = () => [...screen.windows.values()].filter((window) => window.open);
  screen.react = async (handler, ...values) => {
    await handler?.(...values);
    frames.invalidate();
  };
  const post = (...input) => {
    after(1, () => screen.react(...input));
    return now();
  };
  const factsOf = ({
    role,
    isAlert,
    isNotice,
    isStatus,
    isContent,
    masking,
    name,
    value,
    shown,
    window,
    focused = true,
    checked = false,
  }) => ({
    ...{
      role: { portable: role, native: role, isAlert, isNotice, isStatus, isContent, masking },
      name,
      label: name,
      id: '',
      value,
    },
    ...{ showing: shown, outOfSight: false, reachable: screen.windows.get(window).open },
    ...{ focused, editable: true, enabled: true, checked },
  });
  return {
    windows: {
      list: async () =>
        open().map(({ id, title, bounds, hints }) => ({ id, title, bounds, owner, transient: false, ...hints })),
      minimized: async () => [],
      pause: (milliseconds) => sleep(milliseconds),
      focused: async () => open().at(-1)?.id,
      takeFocus: async () => true,
      capture: async ({ bounds }) => ({ ...crop(screen.paint(), bounds), x: 0 }),
      ping: () => (screen.isHung ? new Promise(() => {}) : Promise.resolve(screen.takesPings ?? true)),
    },
    input: {
      editingKeys: { selectAll: { label: 'select all' }, toEnd: [{ label: 'to end' }] },
      restBefore: () => 0,
      hitTest: async () => {},
      press: async ({ label }) => post(screen.on[label]),
      type: async (text) => ({ postedAt: post(screen.on.type, text), sent: text.length }),
      hover: async ({ element }) => post(screen.on.hover, element),
      click: async ({ element }) => post(screen.on.click, element),
    },
    accessibility: {
      rootOf: async ({ id }) => screen.windows.get(id).root?.ref,
      childrenOf: async (ref) => screen.elements.get(ref)?.children.map((child) => child.ref) ?? [],
      read: async (ref) => (screen.elements.has(ref) ? factsOf(screen.elements.get(ref)) : undefined),
      pointAt: async (ref) => ({ x: 0, y: 0, owner, element: screen.elements.get(ref) }),
      boundsOf: async (ref) => screen.elements.get(ref)?.bounds,
      knownRoles: () => [...portableRoles, 'status bar'],
      keepOnly: async () => {},
      isPartial: async () => false,
      scrollIntoView: async () => false,
      setMeasured() {},
      lastQuery: () => screen.lastQuery,
      quiesce: async () => {},
    },
  };
}

/** Puts `through` between the rig and every answer. It gets the call, and what gives the true answer. */
function intercepted(driver, through) {
  const wrap = (port) =>
    Object.fromEntries(
      Object.entries(port).map(([method, answer]) => {
        const call = (...values) =>
          through({ method, window: values[0]?.id ?? values[0]?.split?.(' ')[0] }, () =>
            sleep(answerTime).then(() => answer(...values)),
          );
        const isQuestion = answer?.constructor.name === 'AsyncFunction' || method === 'ping';
        return [method, isQuestion ? call : answer];
      }),
    );
  return Object.fromEntries(Object.entries(driver).map(([name, port]) => [name, wrap(port)]));
}

const running = new Map();
const system = {
  platform: process.platform === 'darwin' ? 'macos' : 'linux',
  processes: { find: async (pid) => running.get(pid), zombies: async () => [] },
  activity: async () => ({ cpuMs: 0, childCpuMs: 0, wakeups: {} }),
};
let contexts = 0;

// The real host lists every process and syncs a journal to disk, which hundreds of launches cannot afford.
function hostIn(box, undoings = []) {
  return {
    system,
    blame: async (error) => asFault(error),
    scratchFolder: () => mkdtemp(box.path('tmp/scratch-')),
    journal: { defer: (undo) => undoings.unshift(undo) },
    scope() {
      const scope = hostIn(box);
      undoings.unshift(scope.close);
      return scope;
    },
    close: () => undoings.splice(0).flatMap((undo) => void undo() ?? []),
  };
}

async function contextFor(box, screen, through = (_, answer) => answer()) {
  const launch = async ({ host, onFrames }) => {
    const app = spawn('/bin/sleep', ['600']);
    const found = { pid: app.pid, started: 0, executable: '/bin/sleep', parent: process.pid };
    const ended = once(app, 'exit').then(([, signal]) => {
      running.delete(found.pid);
      return { signal };
    });
    let crash;
    running.set(found.pid, found);
    screen.crash = () => {
      crash = { signal: 'SIGSEGV' };
      running.delete(found.pid);
    };
    host.journal.defer(() => app.kill());
    const frames = framesOf(screen, host);
    onFrames?.(frames);
    frames.invalidate();
    return {
      driver: intercepted(driverOf(screen, found, frames), through),
      startedAt: now(),
      environment: {},
      readOutput: async () => screen.output ?? '',
      processes: async () => (running.has(found.pid) ? [found] : []),
      endingOf: async () => crash ?? ended,
    };
  };
  return {
    host: hostIn(box),
    launcher: { launch },
    reader: {
      prerequisite: () => ({ met: screen.read !== undefined }),
      start: async () => new Set(),
      read: async (picture) => screen.read(picture),
    },
    variables: {},
    secrets: new Secrets(),
    finalLooks: newFinalLooks(),
    folder: await ResultFolder.claim(box.path(`out-${++contexts}`)),
    signal: new AbortController().signal,
  };
}

const planWith = ({ windows, dismiss, ready, ...scenario }) =>
  planOf({ app: { path: 'fake', ready }, windows, dismiss, scenarios: { fake: scenario } });

/** One pass over a screen, through the code that a run uses. `written` is a scenario, with the plan's `windows` among its keys. */
export async function passOn(box, screen, written, { through, kind, afterCycle, secrets = new Secrets() } = {}) {
  const plan = planWith(written);
  const [scenario] = plan.scenarios;
  const run = {
    ...(await contextFor(box, screen, through)),
    plan,
    secrets,
    quitApps: [],
    executables: { pin: async () => {} },
    result: { environment: {}, scenarios: { cleanup: { errors: [] } } },
    emit() {},
  };
  const [outcome, samples] = [{ checks: [], passes: [] }, {}];
  const take = ({ name, value }) => {
    samples[name] = [...(samples[name] ?? []), value];
    if (name === 'cycle') afterCycle?.(samples.cycle.length, scenario.steps);
  };
  const { warmup, cycles } = scenario;
  const watch = (session) => session.listen(new Timings(session, take));
  await runPass(
    { ...run, scenario, outcome },
    { name: 'timing', warmup, cycles, options: { isTimed: true }, watch, ...kind },
  );
  const { checks } = outcome;
  const problem = checks.find(({ status }) => status !== 'passed');
  const warnings = checks.filter(({ warning }) => warning);
  const unmeasured = checks.filter(({ notMeasured }) => notMeasured);
  return { status: problem?.status ?? 'passed', problem, checks, samples, warnings, unmeasured, folder: run.folder };
}

/** A session on a screen with no plan and no listener, which is yet to be launched. */
export async function sessionOn(t, box, screen, through) {
  const subject = { ...appAlone([]), windows: planWith({ windows: searchWindows, launches: 1 }).windows };
  const options = { name: 'fake', purpose: 'test', frames: 'awaited' };
  const session = await Session.open(await contextFor(box, screen, through), subject, options);
  t.teardown(() => session.close());
  return session;
}

/** A main window in which F shows a search field and Escape hides it, and K and W open and close a panel. */
export function searchApp() {
  const screen = new Screen();
  const [main, side, panel] = [screen.window('main'), screen.window('side'), screen.window('panel', { open: false })];
  const app = { screen, main, side, panel, openings: 0, onOpen() {} };
  app.field = screen.add(main.root, { role: 'textfield', name: 'Search', shown: false });
  app.counter = screen.add(main.root, { role: 'text', name: 'Notes: 0' });
  screen.add(main.root, { role: 'button', name: 'Add' });
  screen.add(panel.root, { role: 'textfield', name: 'Quick find' });
  let notes = 0;
  Object.assign(screen.on, {
    F() {
      app.openings += 1;
      app.onOpen();
      Object.assign(app.field, { shown: true, value: '' });
    },
    Escape: () => Object.assign(app.field, { shown: false }),
    K: () => Object.assign(panel, { open: true }),
    W: () => Object.assign(panel, { open: false }),
    click: () => Object.assign(app.counter, { name: `Notes: ${++notes}` }),
    type: (text) => Object.assign(app.field, { value: app.field.value + text }),
  });
  return app;
}

export const field = { role: 'textfield', name: 'Search' };
export const searchWindows = {
  main: { title: 'main' },
  side: { title: 'side' },
  panel: { has: { name: 'Quick find' } },
};
