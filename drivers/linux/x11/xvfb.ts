import { randomBytes, randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Deadline } from '../../../rig/base/deadline.js';
import { messageOf } from '../../../rig/base/fault.js';
import type { PathRecord } from '../../../rig/process/host.js';
import type { Services } from '../service.js';
import type { Screen } from './screen.js';

export const cookieKind = 'MIT-MAGIC-COOKIE-1';

export interface PrivateDisplay {
  number: number;
  cookie: Buffer;
  authorityFile: string;
  screen: Screen;
}

/** A program that serves a display, with what it needs beyond the arguments that all take. */
export interface XServer {
  name: string;
  file: string;
  screen: Screen;
  args: string[];
  env?: Record<string, string>;
}

export const xvfb = (file: string, screen: Screen): XServer => ({
  name: 'Xvfb',
  file,
  screen,
  args: ['-screen', '0', screen.geometry],
});

const anyAddress = 0xffff;
const attempts = 5;

/** An Xauthority entry: an address family, then address, display, kind and secret, each after its length. */
function authorityEntry(cookie: Buffer): Buffer {
  const short = (value: number): Buffer => Buffer.from([value >> 8, value & 0xff]);
  const parts = [Buffer.alloc(0), Buffer.alloc(0), Buffer.from(cookieKind), cookie];
  return Buffer.concat([short(anyAddress), ...parts.flatMap((part) => [short(part.length), part])]);
}

/** Starts an X server that only holders of its cookie can use. */
export async function startXServer(
  services: Services,
  server: XServer,
  scratch: string,
  env: Record<string, string>,
  deadline: Deadline,
): Promise<PrivateDisplay> {
  const cookie = randomBytes(16);
  const authorityFile = join(scratch, 'xauthority');
  await writeFile(authorityFile, authorityEntry(cookie), { mode: 0o600 });
  for (let attempt = 1; ; attempt += 1) {
    // Far from the numbers of real desktops, whose clients would try our abstract socket first.
    const number = randomInt(10_000, 59_000);
    // Some X libraries, such as Rust's, know only this socket and not the abstract one.
    const socket = `/tmp/.X11-unix/X${number}`;
    if (existsSync(socket)) continue;
    services.host.journal.record<PathRecord>({ kind: 'path', path: socket });
    // The server compiles its keymap into one of these, and a kill at that moment would leave it.
    const keymaps = ['/tmp', '/var/lib/xkb'].map((folder) =>
      services.host.journal.record<PathRecord>({ kind: 'path', path: `${folder}/server-${number}.xkm` }),
    );
    const args = [
      ...[`:${number}`, '-displayfd', '1', '-auth', authorityFile, '-nolisten', 'tcp', '-noreset'],
      ...[...server.args, '-dpi', String(server.screen.dpi), '-s', '0', '-r'],
    ];
    try {
      await services.start({ file: server.file, args, env: { ...env, ...server.env } }, deadline);
      for (const keymap of keymaps) await keymap.undo();
      return { number, cookie, authorityFile, screen: server.screen };
    } catch (error) {
      if (attempt >= attempts || !/listening sockets|already (running|active)/.test(messageOf(error))) throw error;
    }
  }
}
