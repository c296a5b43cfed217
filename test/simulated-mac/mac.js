import { spawn } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { buildBinary, parse } from 'plist';
import { leftovers, planFor } from '../support/control.js';
import { inProject, sandbox } from '../support/sandbox.js';
import { prelude, scripts } from './tools/small.js';

const here = (path) => inProject(`test/simulated-mac/${path}`);
const bundled = (file) => inProject(`build/simulated-mac/${file}`);
export const controlId = 'dev.apprig.control';
export const panelService = 'com.apple.appkit.xpc.openAndSavePanelService';

/** The knobs of a Mac that is healthy and awkward. Every Mac here shows the sharing indicator and crashes in its first exports. */
export const quirks = [
  ...['slow-menus', 'stale-menus', 'caps-lock', 'stores-secret', 'display-sleeps', 'keyboard-mode-is-global'],
  ...['launch-behind', 'activation-loses-keys', 'bursts-lose-keys', 'late-timers', 'crash-dialog', 'late-system-leak'],
];

/** A sandbox in which the CLI runs on a simulated Mac, with these knobs turned on. */
export function simulatedMac(t, ...knobs) {
  const box = sandbox(t);
  const { root, path, write } = box;
  for (const folder of ['domains', 'user-temp', 'home/Library/Logs/DiagnosticReports'])
    mkdirSync(path(folder), { recursive: true });
  for (const role of ['cli', 'session', 'watchdog', 'native']) {
    write(
      `${role}.cjs`,
      `globalThis.simulatedMac = ${JSON.stringify({ role, folder: root })};\nimport(${JSON.stringify(bundled('wiring.js'))});\n`,
    );
  }
  symlinkSync(here('build/recorder'), path('recorder'));
  const programs = readdirSync(here('tools')).map((file) => [
    file.replace('.js', ''),
    // The app is no child of a real open, also not of one that lingers.
    file === 'open.js'
      ? `'${process.execPath}' '${bundled(file)}' "$@" && { [ ! -e '${root}/open-lingers' ] || exec sleep 60; }`
      : `exec '${process.execPath}' '${bundled(file)}' "$@"`,
  ]);
  const inNode = Object.fromEntries(programs);
  for (const name of Object.keys({ ...scripts, ...inNode })) {
    const lines = ['#!/bin/sh', `export SIMULATED_MAC='${root}'`, prelude, scripts[name], inNode[name], ''];
    write(`bin/${name}`, lines.join('\n'), 0o755);
  }

  function bundle(name, { id = controlId, entitlements } = {}) {
    const info = { ...parse(readFileSync(inProject('examples/control/Info.plist'), 'utf8')), CFBundleIdentifier: id };
    write(`${name}/Contents/Info.plist`, buildBinary(info));
    mkdirSync(path(`${name}/Contents/MacOS`));
    copyFileSync(here('build/app'), path(`${name}/Contents/MacOS/Control`));
    write(`${name}/Contents/Resources/manifest.json`, readFileSync(inProject('examples/control/manifest.json')));
    if (entitlements) write(`${name}/Contents/signature.json`, JSON.stringify({ entitlements }));
    return path(name);
  }

  // A file is there a moment before its first line.
  const lines = (file) => (existsSync(path(file)) ? readFileSync(path(file), 'utf8').split('\n').filter(Boolean) : []);
  const turnOn = (name) => write(name, '');
  const entry = path('cli.cjs');
  const start = (plan, args = ['--disposable'], options = {}) => box.start(plan, args, { entry, ...options });
  const app = bundle('My Builds/Contrôl.app');
  const plan = (settings) => planFor({ path: app, ...settings });
  knobs.forEach(turnOn);
  return {
    ...box,
    app,
    bundle,
    signedApp: () => bundle('Signed/Control.app', { entitlements: { 'com.apple.security.get-task-allow': true } }),
    /** Puts a service of the system's where the app finds it. */
    installService: (name) => write(name, readFileSync(here('build/app')), 0o755),
    lines,
    notes: (file) => lines(file).map((line) => JSON.parse(line)),
    turnOn,
    turnOff: (name) => rmSync(path(name)),
    start,
    run: (...args) => start(...args).done,
    plan,
    runPlan: (settings, ...args) => start(plan(settings), ...args).done,
    command: (args, options) => box.command(args, { entry, ...options }),
    /** An app that the owner has open. It ends with the sandbox. */
    ownersCopy: (copy) =>
      spawn(`${copy}/Contents/MacOS/Control`, { env: { SIMULATED_MAC: root, HOME: path('home') }, stdio: 'ignore' }),
    setDefaults: (values, id = controlId) => write(`domains/${id}`, buildBinary(values)),
    defaults: (id = controlId) =>
      existsSync(path(`domains/${id}`)) ? parse(readFileSync(path(`domains/${id}`))) : undefined,
    /** Processes, files, retained objects, misuses of the C library, and buttons or keys that are down. */
    leftovers: () => [
      ...leftovers(box).filter(
        (name) => !/^(Library|Applications)/.test(name) || /^Library.*\.(json|plist)$/.test(name),
      ),
      ...lines('objects')
        .filter((line) => !line.startsWith('0 '))
        .map((line) => `objects retained and made: ${line}`),
      ...lines('violations'),
      ...readdirSync(root).filter((name) => name.startsWith('held-')),
    ],
  };
}
