import { join } from 'node:path';
import type { Comparison } from '../rig/model/comparison.js';
import type { Merged } from '../rig/results/merge.js';
import { writeResultFile } from '../rig/results/write.js';
import { type Digest, digestOfComparison, digestOfRuns } from './digest.js';
import { pageOfComparison } from './html/comparison-page.js';
import { pageOfRuns } from './html/run-page.js';
import { renderJunit } from './junit.js';
import { summaryOfComparison, summaryOfRuns } from './markdown.js';

async function write(out: string, digest: Digest, summary: string, page: () => Promise<string>): Promise<Digest> {
  // The largest goes first, so that CI does not find a verdict in the others when the disk was too full for it.
  writeResultFile(join(out, 'report.html'), await page());
  writeResultFile(join(out, 'junit.xml'), renderJunit(digest));
  writeResultFile(join(out, 'summary.md'), summary);
  return digest;
}

export function writeRunReports(out: string, merged: Merged): Promise<Digest> {
  const digest = digestOfRuns(merged);
  return write(out, digest, summaryOfRuns(digest, merged), () => pageOfRuns(digest, merged));
}

export function writeComparisonReports(out: string, comparison: Comparison, folder = out): Promise<Digest> {
  const digest = digestOfComparison(comparison, folder);
  return write(out, digest, summaryOfComparison(digest, comparison), () =>
    pageOfComparison(digest, comparison, folder),
  );
}
