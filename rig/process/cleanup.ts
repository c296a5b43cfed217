import { type Fault, type Status, worstStatus } from '../base/fault.js';

/** How the undoing of changes went. */
export interface CleanupOutcome {
  status: Status;
  errors: string[];
}

export const mergeCleanups = (parts: readonly CleanupOutcome[]): CleanupOutcome => ({
  status: worstStatus(['passed', ...parts.map(({ status }) => status)]),
  errors: [...new Set(parts.flatMap(({ errors }) => errors))],
});

export const cleanupAfter = (faults: readonly Fault[]): CleanupOutcome =>
  mergeCleanups(faults.map(({ status, message }) => ({ status, errors: [message] })));
