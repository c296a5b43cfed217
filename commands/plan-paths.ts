// How a plan that a command writes names the files around it.

import { existsSync, lstatSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InvalidInput } from '../rig/base/fault.js';
import { isModule } from '../rig/plan/load.js';

const schemaFile = fileURLToPath(new URL('../plan.schema.json', import.meta.url));

/** Relative where that will still hold when the project is moved. */
function fromPlan(file: string, path: string, project = '.'): string {
  const nearby = relative(dirname(resolve(file)), resolve(path));
  const isInProject = !relative(project, path).startsWith('..');
  return !isInProject && nearby.startsWith('..') ? resolve(path) : nearby.includes('/') ? nearby : `./${nearby}`;
}

/** The project that has apprig installed may lie above the working folder. */
export function schemaFrom(file: string): string {
  const [project = '', installed] = schemaFile.split('/node_modules/');
  const holdsPlan = installed !== undefined && resolve(file).startsWith(`${project}/`);
  return encodeURI(fromPlan(file, schemaFile, holdsPlan ? project : '.'));
}

/** A bare name that is no file here is left for PATH. */
export const appFrom = (file: string, app: string): string =>
  app.includes('/') || (app.endsWith('.app') && existsSync(app)) || lstatSync(app, { throwIfNoEntry: false })?.isFile()
    ? fromPlan(file, app)
    : app;

/** A script that can be executed is an app. */
export const isScriptedPlan = (target: string): boolean =>
  isModule(target) && ((statSync(target, { throwIfNoEntry: false })?.mode ?? 0o111) & 0o111) === 0;

export const isWrittenPlan = (target: string): boolean => /\.(ya?ml|json)$/i.test(target);

export const outRefusal = (file: string, why: string): InvalidInput =>
  new InvalidInput(`${file} ${why}. Name another file with --out.`);
