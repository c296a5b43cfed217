import type { RunResult } from '../rig/model/result.js';
import type { ScenariosFile } from '../rig/model/scenarios-file.js';

/** `out` is the folder that holds the results and the reports. */
export type Run = ScenariosFile & Pick<RunResult, 'metrics' | 'environment'> & { out: string };

export const runOf = ({ scenarios, ...rest }: RunResult, out: string): Run => ({ ...scenarios, ...rest, out });
