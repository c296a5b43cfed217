import { stripVTControlCharacters } from 'node:util';
import { redact } from '../base/redact.js';

const mostLines = 5;
const longestLine = 300;
/** Far more than is quoted, so that no secret is cut before it is redacted. */
const mostRedacted = 64 * 1024;

/** Why an app did not start is mostly in its last words. They are all of its output that leaves `private/`. */
export function withLastLines(reason: string, output: string): string {
  const lines = redact(stripVTControlCharacters(output.slice(-mostRedacted)))
    .split(/[\r\n]+/)
    .slice(output.length > mostRedacted ? 1 : 0)
    .map((line) => line.replace(/\p{Cc}/gu, ' ').trim())
    .filter(Boolean)
    .slice(-mostLines)
    .map((line) => `  ${line.length > longestLine ? `${line.slice(0, longestLine)}…` : line}`);
  return lines.length > 0 ? [reason, 'Its output ends with:', ...lines].join('\n') : reason;
}
