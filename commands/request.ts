import { InvalidInput, messageOf } from '../rig/base/fault.js';
import { quote } from '../rig/base/words.js';
import type { Plan } from '../rig/model/plan.js';
import type { PlatformName } from '../rig/model/platform.js';
import { parseTextTest } from '../rig/model/text.js';
import { readField } from '../rig/plan/identity-schema.js';
import { selectWork } from '../rig/plan/select.js';
import type { Consent } from '../rig/ports/desktop.js';
import { hashSeededHome } from '../rig/process/home.js';
import type { Acceptance } from '../rig/run/context.js';
import type { Request } from '../rig/run/prepare.js';
import { mostCycles, readMilliseconds, readWholeNumber } from '../rig/schema/values.js';

/** What a run and a comparison both take. A number may be written as on the command line. */
export interface WorkOptions extends Consent {
  scenario?: string | readonly string[];
  pass?: string | readonly string[];
  cycles?: number | string;
  /** A duration, such as `10min`. */
  maxTime?: string;
  out?: string;
}

export function readFlag<T>(
  flag: string,
  typed: number | string | undefined,
  read: (typed: string) => T,
): T | undefined {
  try {
    return typed === undefined ? undefined : read(String(typed));
  } catch (error) {
    throw new InvalidInput(`${flag}: ${messageOf(error)}`);
  }
}

/** Refuses what is invalid before anything is made. */
export async function requestFor(
  plan: Plan,
  options: WorkOptions & { calibrate?: boolean },
  platform: PlatformName,
): Promise<Omit<Request, 'folder' | 'signal'>> {
  const { calibrate } = options;
  const [scenarios, passes] = [options.scenario, options.pass].map((names) =>
    typeof names === 'string' ? [names] : names,
  );
  const cycles = readFlag('--cycles', options.cycles, (typed) => readWholeNumber(typed, 1, mostCycles));
  return {
    plan,
    work: selectWork(plan, platform, { scenarios, passes, cycles, calibrate }),
    maxTime: readFlag('--max-time', options.maxTime, readMilliseconds),
    seededHome: await hashSeededHome(plan),
    consent: options,
  };
}

/** Reads each `FIELD=VALUE`. A value that is empty is a variable that CI did not set. */
export const readExpectations = (all: string | readonly string[] = []): Acceptance['expect'] =>
  [all].flat().flatMap(
    (one) =>
      readFlag('--expect', one, (typed): Acceptance['expect'] => {
        const [, field, value] = /^([^=]+)=(.*\S.*)$/s.exec(typed) ?? [];
        if (!field || !value) throw new Error(`${quote(typed)} is not FIELD=VALUE, as in revision=3f2a9c1.`);
        return [[readField(field.trim()), parseTextTest(value.trim())]];
      }) ?? [],
  );
