import { cp, mkdir } from 'node:fs/promises';
import { InvalidInput, messageOf } from '../base/fault.js';
import { hashTree } from '../base/hash.js';
import type { Plan } from '../model/plan.js';
import { makeWritable } from './files.js';

export async function hashSeededHome({ app: { home }, file }: Plan): Promise<string | undefined> {
  if (home === undefined) return undefined;
  return hashTree(`${home}/`).catch((error: unknown) => {
    throw new InvalidInput(`${file}: app.home must be a folder that can be read whole: ${messageOf(error)}`);
  });
}

export async function makeFreshHome(home: string, seed: string | undefined): Promise<void> {
  await mkdir(home);
  if (seed === undefined) return;
  // A copied link would let the app write to the fixture, or beyond it.
  await cp(seed, home, { recursive: true, dereference: true, preserveTimestamps: true });
  await makeWritable(home);
}

/** Foundation ignores HOME, and other code knows nothing of CFFIXED_USER_HOME. */
export const homeVariables = (home: string): Record<string, string> => ({ HOME: home, CFFIXED_USER_HOME: home });
