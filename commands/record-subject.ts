// What `record` launches and where it writes. Both are checked before the person has done any work.

import { accessSync, constants, lstatSync, mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InvalidInput, messageOf } from '../rig/base/fault.js';
import { quote } from '../rig/base/words.js';
import { scenarioUpTo } from '../rig/explore/inspect.js';
import type { Destination } from '../rig/explore/visit.js';
import type { PlatformName } from '../rig/model/platform.js';
import { appAlone, loadPlan } from '../rig/plan/load.js';
import { type Start, startOf } from '../rig/record/start.js';
import { argumentsForPlan } from './app-arguments.js';
import { appFrom, isScriptedPlan, isWrittenPlan, outRefusal } from './plan-paths.js';

export interface Subject {
  destination: Destination;
  app?: string;
  start: Start;
  file: string;
}

export const isScript = (name: string): boolean => /\.m?[jt]s$/.test(name);

function requireNewFile(file: string): void {
  if (!/\.ya?ml$/i.test(file) && !isScript(file)) throw outRefusal(file, 'does not end in .yaml, .yml, .ts or .js');
  try {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    throw outRefusal(file, `cannot be written: ${messageOf(error)}`);
  }
  if (lstatSync(file, { throwIfNoEntry: false })) throw outRefusal(file, 'exists already, and record never overwrites');
}

function ofApp(app: string, args: string[], file: string): Subject {
  const written = {
    path: appFrom(file, app),
    args: args.length > 0 ? argumentsForPlan(args, dirname(file)) : undefined,
  };
  const destination = { subject: appAlone(argumentsForPlan(args)) };
  return { destination, app, file, start: { plan: { app: written }, scenario: {} } };
}

async function ofPlan(
  target: string,
  name: string | undefined,
  file: string,
  platform: PlatformName,
): Promise<Subject> {
  const plan = await loadPlan(target);
  if (resolve(dirname(file)) !== plan.directory)
    throw new InvalidInput(`--out: the recording takes its paths from ${target}, so it must be in the same folder.`);
  const scenario = scenarioUpTo(plan, platform, name, 0);
  const start = startOf(plan, scenario);
  if (!start) throw new InvalidInput(`${quote(scenario.name)} is a variant. Name a scenario without variants.`);
  return { destination: { subject: plan, scenario }, file, start };
}

export async function subjectOf(
  target: string,
  args: string[],
  flags: { out?: string; scenario?: string },
  platform: PlatformName,
): Promise<Subject> {
  if (isScriptedPlan(target))
    throw new InvalidInput('record starts from an app, or from a plan in YAML or JSON, and not from a script.');
  const isPlan = isWrittenPlan(target);
  if (isPlan && args.length > 0) throw new InvalidInput("With a plan, the app's arguments come from it.");
  if (!isPlan && flags.scenario !== undefined)
    throw new InvalidInput('--scenario goes with a plan, whose name ends in .yaml, .yml or .json.');
  const file = flags.out ?? join(isPlan ? dirname(target) : '.', 'recorded.yaml');
  const subject = isPlan ? await ofPlan(target, flags.scenario, file, platform) : ofApp(target, args, file);
  requireNewFile(file);
  return subject;
}
