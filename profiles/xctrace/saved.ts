import { failed } from '../../rig/base/fault.js';
import { quote } from '../../rig/base/words.js';
import { requireStacks } from './samples.js';
import { type ExportSummary, summaryReader } from './summary.js';
import { type Toc, tocReader } from './toc.js';
import { readXml } from './xml.js';

/** A healthy app leaves these empty. */
const mayBeEmpty = /^(?:potential-hangs|hang-risks|hitches|hitches-summary)$/;

/** Reads either kind of export, and judges it with no plan and no other table to go by. */
export async function readSavedExport(file: string): Promise<Toc | ExportSummary> {
  const saved = await readXml<Toc | ExportSummary>(file, {
    'trace-toc': tocReader(),
    'trace-query-result': summaryReader(),
  });
  if ('rows' in saved && saved.rows === 0 && !mayBeEmpty.test(saved.table ?? '')) {
    throw failed(`The ${saved.table === undefined ? 'export' : `table ${quote(saved.table)}`} has no rows.`);
  }
  if ('rows' in saved && saved.cpu) requireStacks(saved.cpu);
  return saved;
}
