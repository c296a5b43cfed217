import { createReadStream } from 'node:fs';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import { blocked, errorCode, failed, messageOf } from '../base/fault.js';
import { search } from '../base/patterns.js';
import { redactWritten } from '../base/redact.js';
import type { Statement } from '../checks/identity.js';
import type { IdentitySettings } from '../model/plan.js';
import { describeEnding } from '../model/processes.js';
import { expand } from '../model/text.js';
import type { AppPackage } from '../ports/package.js';
import { homeVariables } from '../process/home.js';
import type { Host } from '../process/host.js';

const largestManifest = 1024 ** 2;

/** Nested keys are joined by dots. What is null or blank is not stated. */
export function statementsIn(value: unknown, field: string, source?: string): Statement[] {
  if (value === null || value === undefined || value instanceof Uint8Array) return [];
  if (typeof value === 'object' && !(value instanceof Date))
    return Object.entries(value).flatMap(([key, inner]) => statementsIn(inner, `${field}.${key}`, source));
  const text = value instanceof Date ? value.toISOString() : String(value).trim();
  return text ? [{ field, value: text, source: source ?? field }] : [];
}

export async function readManifest({ root }: AppPackage, written: string): Promise<Statement[]> {
  try {
    const bytes = await buffer(createReadStream(resolve(root, written), { end: largestManifest }));
    if (bytes.length > largestManifest) throw new Error('it is over 1 MiB');
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (JSON.parse(text)?.constructor !== Object) throw new Error('it holds no JSON object');
    // Numbers are kept as written: 1.10 is another version than 1.1.
    const quoted = text.replace(/"(?:[^"\\]+|\\.)*"|(-?\d[\d.eE+-]*)/g, (token, number) =>
      number ? `"${number}"` : token,
    );
    return statementsIn(JSON.parse(quoted), 'manifest');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') throw failed(`The build has no manifest at ${resolve(root, written)}.`);
    throw failed(`The manifest ${written} cannot be read: ${messageOf(error)}`);
  }
}

export interface CommandContext {
  host: Host;
  directory: string;
  signal: AbortSignal;
}

/** Runs a command in a fresh home. Its output may hold anything, so only the pattern's groups are kept. */
export async function askCommand(
  app: AppPackage,
  words: readonly string[],
  { match, timeout }: IdentitySettings['commands'][number],
  { host, directory, signal }: CommandContext,
): Promise<Statement[]> {
  const home = await host.scratchFolder();
  const variables = { home, 'plan.dir': directory, 'app.path': app.path, 'app.executable': app.executable };
  const [program = '', ...args] = words.map((word) => expand(word, variables));
  const file = program.includes('/') ? resolve(app.root, program) : program;
  const label = redactWritten([basename(file), ...words.slice(1)].join(' '));
  const obstacle = await app.obstacleTo?.(file);
  if (obstacle) throw blocked(`${label} was not run: ${obstacle}`);
  const env = { PATH: process.env.PATH ?? '/usr/bin:/bin', ...homeVariables(home), TMPDIR: home };
  const result = await host.run({ file, args, env, cwd: home }, timeout, signal);
  if (result.status !== 0) throw failed(`${label} ${describeEnding(result)}.`);
  const groups = search(match, stripVTControlCharacters(`${result.stdout}\n${result.stderr}`))?.groups;
  if (!groups) throw failed(`The output of ${label} does not match /${match.source}/.`);
  return statementsIn(groups, 'command', label);
}
