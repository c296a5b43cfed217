import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { ProfilerSettings } from '../../rig/model/plan.js';
import type { AppleTools } from '../apple/tools.js';
import { templateOf } from './findings.js';

const quickLimit = 60_000;
const shownOptions = z.looseObject({ os_signpost: z.looseObject({}) });

/**
 * From Xcode 27, an app's signposts may be recorded only if their subsystem is named. It takes the template's whole
 * options and no part of them. Earlier versions refuse the question, and get no flag.
 */
export async function optionFlags(
  tools: AppleTools,
  settings: ProfilerSettings,
  scratch: string,
  signal: AbortSignal,
): Promise<string[]> {
  const subsystems = [...new Set(settings.intervals.flatMap(({ subsystem }) => subsystem ?? []))];
  if (subsystems.length === 0) return [];
  const question = ['xctrace', 'record', '--template', templateOf(settings).template, '--show-recording-options'];
  const { status, stdout } = await tools.run('/usr/bin/xcrun', question, quickLimit, signal);
  const { data: options } = shownOptions.safeParse(
    status === 0 && stdout.trimStart().startsWith('{') && JSON.parse(stdout),
  );
  if (!options) return [];
  const file = join(scratch, 'options.json');
  options.os_signpost.dynamicTracingEnabledSubsystems = subsystems;
  await writeFile(file, JSON.stringify(options));
  return ['--recording-options', file];
}
