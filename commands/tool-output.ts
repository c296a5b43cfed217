// What of a tool's output may go into the self-test's bundle.

import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Ending } from '../rig/model/processes.js';
import type { Output } from '../rig/process/host.js';
import type { Command } from '../rig/process/spawn.js';

export interface ToolOutput {
  tool: string;
  args: string[];
  ending: Ending;
  stdout?: string;
  stderr: string;
  /** What it wrote to the file that its arguments name. */
  file?: string;
  /** Why some of it is not here. */
  withheld?: string;
}

export type Clean = (text: string) => string;

const longestText = 4 * 2 ** 20;

/** Their output is about the control app or the system's version. */
const harmless = new Set([
  ...['heap', 'leaks', 'vmmap', 'malloc_history', 'sample', 'xctrace', 'clang', 'make'],
  ...['codesign', 'open', 'screencapture', 'sw_vers', 'xattr', 'xcode-select'],
]);
/** Theirs may be about the owner's settings, files or other processes, so only their complaints are kept. */
const telling = new Set(['defaults', 'osascript', 'security', 'perf']);

/** The tool that a command runs. The app and the desktop's services are none. */
export function toolOf({ file, args = [] }: Command): { tool: string; args: readonly string[] } | undefined {
  const [tool = '', ...rest] = basename(file) === 'xcrun' ? args : [basename(file), ...args];
  return harmless.has(tool) || telling.has(tool) ? { tool, args: rest } : undefined;
}

/** A trace names the Mac and lists the app's environment. A stand-in such as `<user>` must not become a tag. */
function cleanXml(xml: string, clean: Clean): string {
  return xml
    .replace(/<(?:host-)?device\s[^>]*>/g, (tag) => tag.replace(/(\s(?:name|uuid))="[^"]*"/g, '$1="withheld"'))
    .replace(/<environment>.*?<\/environment>/gs, '<environment/>')
    .replace(/(?<=>)[^<>]+(?=<)|(?<==")[^"<>]*(?=")/g, (text) =>
      clean(text).replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
    );
}

const textIn = (path: string | undefined): string | undefined =>
  path !== undefined && existsSync(path) ? readFileSync(path, 'utf8') : undefined;

/** Reads files at once, since the caller of the tool removes them next. */
export function publishable(
  { tool, args, stdout: stdoutFile }: { tool: string; args: readonly string[]; stdout?: string },
  { ending, stdout, stderr }: Output & { ending: Ending },
  { clean, isOfAllProcesses }: { clean: Clean; isOfAllProcesses: boolean },
): ToolOutput {
  const shown = args.map((arg) => clean(arg.replace(/^(\w+)=.*/s, '$1=<value>')));
  const kept = { tool, args: shown, ending, stderr: clean(stderr.slice(0, longestText)) };
  if (!harmless.has(tool)) return { ...kept, withheld: 'Its output may be about more than the control app.' };
  const isExport = tool === 'xctrace' && args[0] === 'export';
  if (isExport && isOfAllProcesses) return { ...kept, withheld: 'The trace is of all processes.' };
  const fileFlag = args.indexOf(isExport ? '--output' : '-file');
  const file = fileFlag < 0 ? undefined : textIn(args[fileFlag + 1]);
  const printed = textIn(stdoutFile) ?? stdout;
  if (printed.length + (file?.length ?? 0) > longestText) return { ...kept, withheld: 'It is over 4 MiB.' };
  return { ...kept, stdout: clean(printed), file: file && (isExport ? cleanXml(file, clean) : clean(file)) };
}
