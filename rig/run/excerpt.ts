import { redactWritten } from '../base/redact.js';

const mostLines = 12;
const longestLine = 200;

const indentOf = (line: string): number => line.search(/\S/);

/** How many more brackets a line opens than it closes. */
function opened(line: string): number {
  const bare = line.replace(/"(\\.|[^"\\])*"|(?<!\w)'[^']*'|\s#.*/g, '');
  return (bare.match(/[[{]/g)?.length ?? 0) - (bare.match(/[\]}]/g)?.length ?? 0);
}

/** What starts on a line of a plan, with the lines that continue it. What is typed or set may be a password, and is cut. */
export function excerptOf(lines: readonly string[], line: number): string {
  const [first = '', ...rest] = lines.slice(line - 1).filter((one, index) => index === 0 || !/^\s*(#|$)/.test(one));
  const taken = [first];
  let open = opened(first);
  const isFlow = /^[\s-]*\{/.test(first);
  for (const next of rest) {
    if (open <= 0 && (isFlow || indentOf(next) <= indentOf(first))) break;
    if (taken.push(taken.length < mostLines ? next : '…') > mostLines) break;
    open += opened(next);
  }
  const text = taken.map((one) => one.slice(Math.min(indentOf(one), indentOf(first))).trimEnd()).join('\n');
  return redactWritten(text.replace(/\b((?:type|env|vars)["']?\s*[:(]).*/s, '$1 …'))
    .split('\n')
    .map((one) => (one.length > longestLine ? `${one.slice(0, longestLine)}…` : one))
    .join('\n');
}
