// An app whose screen is a model in memory, behind the driver's ports. Its process is a real one that only sleeps.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemOfThisPlatform } from '../../dist/commands/system.js';
import { now } from '../../dist/rig/base/clock.js';
import { asFault } from '../../dist/rig/base/fault.js';
import { identityOf } from '../../dist/rig/model/processes.js';
import { planOf } from '../../dist/rig/plan/load.js';
import { ResultFolder } from '../../dist/rig/results/folder.js';
import { runPass } from '../../dist/rig/run/pass.js';
import { AppSession } from '../../dist/rig/session/app-session.js';

export class Screen {
  /** By id, which is also the name that a plan has for some. */
  windows = new Map();
  elements = new Map();
  /** What each key does, by its label. `click` and `type` get the element and the text. */
  on = {};
  isHung = false;

  window(id, { title = id, isAlert = false, open = true } = {}) {
    const window = { id, title, open, root: this.add(undefined, { role: 'window', name: title, isAlert, window: id }) };
    this.windows.set(id, window);
    return window;
  }

  add(parent, facts) {
    const element = { name: '', value: '', shown: true, children: [], window: parent?.window, ...facts };
    element.ref = `${element.window} ${this.elements.size}`;
    this.elements.set(element.ref, element);
    parent?.children.push(element);
    return element;
  }
}

function driverOf(screen, owner) {
  const bounds = { x: 0, y: 0, width: 4, height: 4 };
  const open = () => [...screen.windows.values()].filter((window) => window.open);
  const post = (handler, ...values) => {
    const postedAt = now();
    setImmediate(() => handler?.(...values));
    return postedAt;
  };
  const factsOf = ({ role, isAlert, masking, name, value, shown, window, focused = true }) => ({
    ...{ role: { portable: role, native: role, isAlert, masking }, name, label: name, id: '', value },
    ...{ showing: shown, outOfSight: false, reachable: screen.windows.get(window).open },
    ...{ focused, editable: true, enabled: true, checked: false },
  });
  return {
    windows: {
      list: async () => open().map(({ id, title }) => ({ id, title, bounds, owner, transient: false })),
      pause: (milliseconds) => sleep(milliseconds),
      focused: async () => open().at(-1)?.id,
      takeFocus: async () => true,
      capture: async () => ({ ...bounds, pixels: new Uint32Array(16).fill(0xffffffff) }),
      ping: () => (screen.isHung ? new Promise(() => {}) : Promise.resolve(screen.takesPings ?? true)),
    },
    input: {
      editingKeys: { selectAll: { label: 'select all' }, toEnd: [{ label: 'to end' }] },
      press: async ({ label }) => post(screen.on[label]),
      type: async (text) => ({ postedAt: post(screen.on.type, text), sent: text.length }),
      click: async ({ element }) => post(screen.on.click, element),
    },
    accessibility: {
      rootOf: async ({ id }) => screen.windows.get(id).root?.ref,
      childrenOf: async (ref) => screen.elements.get(ref)?.children.map((child) => child.ref) ?? [],
      read: async (ref) => (screen.elements.has(ref) ? factsOf(screen.elements.get(ref)) : undefined),
      pointAt: async (ref) => ({ x: 0, y: 0, owner, element: screen.elements.get(ref) }),
      boundsOf: async () => bounds,
      keepOnly: async () => {},
      isPartial: async () => false,
      scrollIntoView: async () => false,
      setMeasured() {},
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
          through({ method, window: values[0]?.id ?? values[0]?.split?.(' ')[0] }, () => answer(...values));
        return [method, typeof answer === 'function' && method !== 'pause' ? call : answer];
      }),
    );
  return Object.fromEntries(Object.entries(driver).map(([name, port]) => [name, wrap(port)]));
}

const system = await systemOfThisPlatform();
let launches = 0;

export const closeSystem = () => system.close?.();

/** `written` is a scenario, with the plan's `windows` among its keys. */
async function contextFor(box, screen, { windows, ...written }, through = (_, answer) => answer()) {
  const number = ++launches;
  const plan = planOf({ app: { path: 'fake' }, windows, scenarios: { fake: written } });
  // The real host lists every process and syncs a journal to disk, which hundreds of launches cannot afford.
  const hostWith = (undoings) => ({
    system,
    blame: async (error) => asFault(error),
    scratchFolder: () => mkdtemp(box.path('tmp/scratch-')),
    journal: { defer: (undo) => undoings.unshift(undo) },
    scope() {
      const scope = hostWith([]);
      undoings.unshift(scope.close);
      return scope;
    },
    close: () => undoings.splice(0).flatMap((undo) => void undo() ?? []),
  });
  const host = hostWith([]);
  const launch = async ({ host }) => {
    const app = spawn('/bin/sleep', ['600']);
    const ended = once(app, 'exit').then(([, signal]) => ({ signal }));
    host.journal.defer(() => app.kill());
    const found = await system.processes.find(app.pid);
    return {
      ...{ driver: intercepted(driverOf(screen, identityOf(found)), through), startedAt: now(), environment: {} },
      ...{ processes: async () => [found], endingOf: () => ended },
    };
  };
  const context = {
    ...{ plan, host, launcher: { launch }, variables: {}, quitApps: [] },
    secrets: { homes: [], user: '', host: '', environment: [], planned: [] },
    ...{ folder: await ResultFolder.claim(box.path(`out-${number}`)), signal: new AbortController().signal },
    ...{
      executables: { pin: async () => {} },
      result: { environment: {}, scenarios: { cleanup: { errors: [] } } },
      emit() {},
    },
  };
  return [context, plan.scenarios[0]];
}

/** One pass over a screen, through the code that a run uses. */
export async function passOn(box, screen, written, { through, kind, afterCycle } = {}) {
  const [context, scenario] = await contextFor(box, screen, written, through);
  const [outcome, samples] = [{ checks: [], passes: [] }, {}];
  const onSample = ({ name, value }) => {
    samples[name] = [...(samples[name] ?? []), value];
    if (name === 'cycle') afterCycle?.(samples.cycle.length, scenario.steps);
  };
  await runPass(context, scenario, outcome, {
    name: 'timing',
    warmup: scenario.warmup,
    cycles: scenario.cycles,
    onSample,
    ...kind,
  });
  const { checks } = outcome;
  const problem = checks.find(({ status }) => status !== 'passed');
  return { status: problem?.status ?? 'passed', problem, samples, warnings: checks.filter(({ warning }) => warning) };
}

/** A launched session, and the steps of `written`, to perform in any order. */
export async function sessionOn(box, screen, written) {
  const [context, scenario] = await contextFor(box, screen, written);
  const session = new AppSession(context, { scenario, pass: 'timing' });
  await session.launch();
  return { session, steps: scenario.steps };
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
