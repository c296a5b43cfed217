import { basename } from 'node:path';
import { redactWritten } from '../base/redact.js';

/** How Chromium and Electron, Firefox and WebKit say what a process is for. */
const roles: [RegExp, string][] = [
  [/ --type=renderer\b| -contentproc .* tab$|WebKit\.?WebContent|WebKitWebProcess/, 'renderer'],
  [/ --type=gpu-process\b| -contentproc .* gpu$|WebKit\.?GPU/, 'GPU'],
  [/ --utility-sub-type=network\.| -contentproc .* socket$|WebKit\.?Network/, 'network'],
  [/ --utility-sub-type=storage\./, 'storage'],
  [/ --utility-sub-type=audio\./, 'audio'],
  [/ --type=utility\b| -contentproc .* (utility|rdd)$/, 'utility'],
  [/ --type=zygote\b| -contentproc .* forkserver$/, 'zygote'],
];

/** With `GLIBC_TUNABLES` set, what a zygote forks cannot rewrite its command line. Its threads still tell. */
const rolesByThread = { Compositor: 'renderer', GpuWatchdog: 'GPU', Chrome_ChildIOT: 'utility' };

/** Whether a process of this name may yet turn out to be something else. */
export const isProvisional = (name: string): boolean => /\((zygote|utility)\)/.test(name);

/** Whether a helper of this name belongs to a web engine, which ends and restarts its own as it likes. */
export const isOfWebEngine = (name: string): boolean =>
  /WebKit/.test(name) || roles.some(([, role]) => name.includes(`(${role})`));

/** Whether a helper of this name runs web pages. */
export const isRenderer = (name: string): boolean => /\brenderer\b/i.test(name);

/** WebKit's renderer answers for its pages. Other engines answer from a copy that the app's own process keeps. */
export const servesOwnTree = (name: string): boolean => /WebKit/.test(name);

/** Firefox gives a page the size of its view without asking the renderer with this command line. */
export const leavesSizeToApp = (commandLine: string): boolean => commandLine.includes(' -contentproc ');

/** Such as `chromium (renderer)`. No other part of the command line is given away, since it may hold a secret. */
export function helperName(
  executable: string,
  commandLine: string,
  threads: readonly string[],
  appExecutable: string,
): string {
  const stated = roles.find(([pattern]) => pattern.test(commandLine))?.[1];
  const role =
    (stated === 'zygote' && Object.entries(rolesByThread).find(([name]) => threads.includes(name))?.[1]) || stated;
  const program = redactWritten(basename(executable).replace(/^\[(.*)\]$/, '$1'));
  const note = role ?? (executable === appExecutable ? 'helper' : undefined);
  return note && !program.toLowerCase().includes(note.toLowerCase()) ? `${program} (${note})` : program;
}

/** A name without the number that tells it from others of its kind. */
export const kindOf = (name: string): string => name.replace(/ #\d+$/, '');
