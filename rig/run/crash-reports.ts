import type { Check } from '../model/result.js';
import type { RunContext } from './context.js';

/** Waits, once for all the launches of a run, for the system's reports on those that crashed as they quit. */
export async function collectCrashReports(
  { quitApps }: RunContext,
  signal: AbortSignal,
): Promise<(Check & { scenario: string })[]> {
  const found = await Promise.all(
    quitApps.splice(0).map(async ({ scenario, pass, findCrash }) => {
      const verdict = await findCrash(signal);
      return verdict ? [{ ...verdict, scenario, stage: pass }] : [];
    }),
  );
  return found.flat();
}
