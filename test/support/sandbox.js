import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const cli = inProject('dist/bin/cli.js');

export async function eventually(what, probe) {
  for (let tries = 0; tries < 3000; tries += 1) {
    const found = await probe();
    if (found) return found;
    await sleep(20);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A folder with a home, a temporary folder and a state folder of its own, from which the real CLI is run. */
export function sandbox(t) {
  // Not under TMPDIR, which on macOS is too long for a socket.
  const root = realpathSync(mkdtempSync('/tmp/rig-test-'));
  t.teardown(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  for (const name of ['home', 'tmp', 'state']) mkdirSync(path(name));
  const env = { PATH: process.env.PATH, HOME: path('home'), TMPDIR: path('tmp'), XDG_STATE_HOME: path('state') };
  let runs = 0;

  function write(name, text, mode) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text, { mode });
    return path(name);
  }

  function command(args, { node = process.execPath, entry = cli, env: extra, ...options } = {}) {
    const child = spawn(node, [entry, ...args], { cwd: root, env: { ...env, ...extra }, ...options });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream]?.setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    return { child, output, done: once(child, 'close').then(([code, signal]) => ({ code, signal, ...output })) };
  }

  /** Starts a command on a plan, given as its text or its path. */
  function startOn(verb, plan, args = [], options = {}) {
    runs += 1;
    const out = path(`out-${runs}`);
    const file = plan.includes('\n') ? write(`plan-${runs}.yaml`, plan) : plan;
    const started = command([verb, file, '--out', out, ...args], options);
    const saved = (name) =>
      existsSync(`${out}/${name}.json`) ? JSON.parse(readFileSync(`${out}/${name}.json`, 'utf8')) : undefined;
    const done = started.done.then((ending) => {
      const [result, metrics, environment, comparison] = ['scenarios', 'metrics', 'environment', 'comparison'].map(
        saved,
      );
      const checks = result ? [...result.checks, ...result.scenarios.flatMap((scenario) => scenario.checks)] : [];
      const problem = checks.find(({ status }) => status !== 'passed');
      const text = ending.stdout + ending.stderr;
      return { ...ending, out, result, metrics, environment, comparison, checks, problem, text };
    });
    return { ...started, out, saved, done };
  }

  const start = (...args) => startOn('run', ...args);
  const startComparison = (plan, before, after, args = [], options = {}) =>
    startOn('compare', plan, ['--before', before, '--after', after, ...args], options);
  return {
    ...{ root, path, env, write, command, start, startComparison },
    filesIn: (name) => readdirSync(path(name), { recursive: true }),
    run: (...args) => start(...args).done,
    compare: (...args) => startComparison(...args).done,
  };
}
