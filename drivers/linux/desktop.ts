import { existsSync } from 'node:fs';
import { readFile, realpath } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import which from 'which';
import { blocked } from '../../rig/base/fault.js';
import { type Consent, type Desktop, type Prerequisite, requireAll } from '../../rig/ports/desktop.js';
import type { Host } from '../../rig/process/host.js';
import { toolchainOfElf } from './elf.js';
import { launchOnLinux } from './launch.js';
import { findProgram, type ProgramPaths, prerequisiteOf, programs } from './programs.js';
import { watchingPrerequisites } from './x11/xephyr.js';

const disturbance =
  'The timings are disturbed: this run was watched, so each frame was also drawn on your display, and your input could reach the app.';
const notIsolated = ['network', 'files outside the home', 'system bus'];

const prerequisites = (): Prerequisite[] => Object.values(programs).map((program) => prerequisiteOf(program));

function requirePrograms(): ProgramPaths {
  requireAll(prerequisites());
  return Object.fromEntries(
    Object.entries(programs).map(([key, program]) => [key, findProgram(program)]),
  ) as ProgramPaths;
}

function requireApp(path: string): void {
  if (!isAbsolute(path))
    throw blocked(
      `"${path}" is neither beside the plan nor on PATH. If it is packaged under that name: sudo apt-get install ${path}`,
    );
  if (!existsSync(path))
    throw blocked(`There is no app at ${path}. Build it, or correct app.path, which is relative to the plan.`);
  if (which.sync(path, { nothrow: true })) return;
  const advice = path.endsWith('.desktop')
    ? 'Use the program that its Exec line names.'
    : 'If it is the app, run chmod +x on it.';
  throw blocked(`${path} is not an executable file. ${advice}`);
}

export const linuxDesktop = (host: Host, { watch }: Consent = {}): Desktop => ({
  async osName() {
    const release = await readFile('/etc/os-release', 'utf8').catch(() => '');
    return /^PRETTY_NAME="?([^"\n]*)/m.exec(release)?.[1] ?? 'Linux';
  },
  toolchainOf: toolchainOfElf,
  prerequisites: async () => [
    ...prerequisites(),
    ...watchingPrerequisites().map((one) => ({ ...one, optional: true })),
  ],
  async prepare(path, _app, signal) {
    const paths = requirePrograms();
    requireApp(path);
    if (watch) requireAll(watchingPrerequisites());
    const { stdout } = await host.run({ file: paths.dbus, args: ['--version'], env: {} }, 10_000, signal);
    return {
      path,
      executable: await realpath(path),
      identity: {},
      tools: { 'dbus-daemon': /\d[\d.]+/.exec(stdout)?.[0] ?? 'unknown' },
      notIsolated,
      disturbance: watch ? disturbance : undefined,
      launch: (request, deadline) => launchOnLinux(paths, path, request, deadline, watch),
    };
  },
});
