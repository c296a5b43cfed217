import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { now, sleep } from '../../rig/base/clock.js';
import type { CrashReport } from '../../rig/ports/desktop.js';
import type { Mac } from './mac.js';

/** An app that dies as it starts may never have shown its PID. */
type Subject = { pid: number } | { bundleId: string };

async function readReport(mac: Mac, file: string, subject: Subject, since: number): Promise<CrashReport | undefined> {
  if ((await stat(file)).mtimeMs < since) return undefined;
  const text = await readFile(file, 'utf8');
  const { pid, bundleId, cause } = mac.identifyCrash(text);
  const isOurs = 'pid' in subject ? pid === subject.pid : bundleId === subject.bundleId;
  return isOurs ? { text, extension: 'ips', cause } : undefined;
}

/**
 * The report for this process, written after `since` on the wall clock. Reports go to the real home.
 * The system writes one some seconds after a crash, at `goneAt`, and none after an exit.
 */
export async function findCrashReport(
  mac: Mac,
  subject: Subject,
  { since, goneAt }: { since: number; goneAt: number },
  signal: AbortSignal,
): Promise<CrashReport | undefined> {
  const folder = join(mac.home, 'Library', 'Logs', 'DiagnosticReports');
  for (;;) {
    const isLastLook = now() - goneAt >= mac.longestReportDelay || signal.aborted;
    // The folder may not exist yet, and a report may be half written or of another kind.
    for (const name of (await readdir(folder).catch(() => [])).filter((file) => file.endsWith('.ips'))) {
      const report = await readReport(mac, join(folder, name), subject, since).catch(() => undefined);
      if (report) return report;
    }
    if (isLastLook) return undefined;
    await sleep(100);
  }
}
