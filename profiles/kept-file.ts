import { rename } from 'node:fs/promises';
import type { Job } from '../rig/ports/instruments.js';
import type { PathRecord } from '../rig/process/host.js';

/** A place for a raw recording. It is removed with the pass, unless `keep` says that it was saved whole. */
export function recordingFile(job: Job, extension: string): { path: string; keep(): Promise<string> } {
  const path = job.privateFile('partial', extension);
  job.host.journal.record<PathRecord>({ kind: 'path', path });
  return {
    path,
    async keep() {
      const kept = job.privateFile('recording', extension);
      await rename(path, kept);
      return kept;
    },
  };
}
