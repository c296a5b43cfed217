import which from 'which';
import type { Prerequisite } from '../../rig/ports/desktop.js';

interface Program {
  command: string;
  debianPackage: string;
  /** Where distributions put it, if not on PATH. */
  folders?: string[];
}

export const programs = {
  xvfb: { command: 'Xvfb', debianPackage: 'xvfb' },
  dbus: { command: 'dbus-daemon', debianPackage: 'dbus' },
  registry: {
    command: 'at-spi2-registryd',
    debianPackage: 'at-spi2-core',
    folders: ['/usr/libexec', '/usr/lib/at-spi2-core', '/usr/libexec/at-spi2', '/usr/lib'],
  },
} satisfies Record<string, Program>;

export type ProgramPaths = Record<keyof typeof programs, string>;

export const findProgram = ({ command, folders = [] }: Program): string | undefined =>
  which.sync(command, { nothrow: true, path: [process.env.PATH, ...folders].join(':') }) ?? undefined;

export const installAdvice = (name: string): string => `On Debian or Ubuntu: sudo apt-get install ${name}`;

export function prerequisiteOf(program: Program, name = program.command): Prerequisite {
  const path = findProgram(program);
  return { name, met: path !== undefined, state: path ?? 'not installed', fix: installAdvice(program.debianPackage) };
}
