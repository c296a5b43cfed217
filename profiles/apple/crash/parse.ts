import { failed } from '../../../rig/base/fault.js';
import { quote } from '../../../rig/base/words.js';
import { type Crash, cutShort, notACrash, severalReports } from './crash.js';
import { documentsIn, parseIps, requireCrashType } from './ips.js';
import { parseCrashText } from './text.js';

/** Takes off what an email or an issue adds: indents and quote marks. */
const unpasted = (raw: string): string =>
  raw
    .split('\n')
    .map((line) => line.replace(/^[\s>]+/, '').trimEnd())
    .join('\n');

function otherTextIn(report: string): string | undefined {
  if (/^panic\(cpu /m.test(report)) return 'a kernel panic';
  const tool = /^Analysis Tool: .*\/(\w+)$/m.exec(report)?.[1];
  if (tool) return `the output of ${tool}`;
  if (!/^(Data Source|Steps|Heaviest stack.*):/m.test(report)) return undefined;
  const event = /^Event: +(.+)$/m.exec(report)?.[1];
  return event ? `a spindump of the event ${quote(event)}` : 'a spindump';
}

/** Beside the text, JSON is only checked, so that a report gives one answer with and without it. False if there is none. */
function requireWholeJson(afterText: string): boolean {
  const start = afterText.search(/^Full Report$/m);
  if (start < 0 || !afterText.includes('{', start)) return false;
  try {
    if ([...documentsIn(afterText.slice(start))].some((document) => 'exception' in document)) return true;
  } catch {
    // Whatever is wrong with it, the remedy is the same.
  }
  throw cutShort('its JSON is not whole. To read the text alone, delete all from the line "Full Report" on');
}

/** Reads an .ips file, Console's translation of one, or a .crash file. */
export function parseCrash(raw: string): Crash {
  const report = unpasted(raw);
  if (report.trim() === '') throw failed('The crash report is empty.');
  if (report.startsWith('{\\rtf')) throw failed('The crash report is rich text. Save it as plain text.');
  const textStart = report.search(/^Exception Type:/m);
  if (textStart < 0) {
    const other = otherTextIn(report);
    if (other) throw notACrash(other);
    if (/^(Translated Report|Incident Identifier:|Process: .*\[\d+\]$)/m.test(report) && !/^\{/m.test(report))
      throw cutShort('it ends before its "Exception Type" line');
    return parseIps(report);
  }
  const header = /^\{.*"bug_type".*\}$/m.exec(report.slice(0, textStart))?.[0];
  for (const document of documentsIn(header ?? '')) requireCrashType(document);
  // An issue's own text may have lines with the same headings.
  const crash = parseCrashText(report.slice(Math.max(0, report.search(/^Process: .*\[\d+\]$/m))));
  const hasFullReport = requireWholeJson(report.slice(textStart));
  if ((report.match(/"exception"\s*:\s*\{/g)?.length ?? 0) > (hasFullReport ? 1 : 0)) throw severalReports();
  return crash;
}
