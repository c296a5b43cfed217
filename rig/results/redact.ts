import escapeRegExp from 'escape-string-regexp';

export interface Secrets {
  homes: string[];
  user: string;
  host: string;
  environment: Record<string, string | undefined>[];
  /** The plan's own `env`, of which short values count too, as whole words. */
  planned: Record<string, string>[];
}

/** Shorter values, such as `1` or `xterm`, are ordinary words and would take the sense out of messages. */
const shortestSecret = 8;
const shortestPlannedSecret = 4;

/** The start of a secret is left where a message cuts it short, or quotes it while it is being typed. */
const breaksOff = /^(…|[\\/]?")/;

/** These name things that results are about, and hold nothing private. */
const publicVariables =
  /^(npm_(package|lifecycle)_\w+|npm_command|LANG|LC_\w+|TERM|COLORTERM|SHELL|_|GITHUB_(JOB|WORKFLOW|SHA)|CI_COMMIT_SHA)$/;

/** Fields that hold free text. The others hold the plan's own names, fixed words or hashes. */
const freeText = new Set([
  'reason',
  'callLog',
  'source',
  'what',
  'errors',
  'path',
  'file',
  'plan',
  'helpers',
  'process',
  'unreadHeap',
  'function',
  'functions',
  'library',
  'toolchain',
  'identity',
  'tools',
  'display',
  // Of a trace.
  'action',
  'title',
  'why',
]);

/** A stretch of a text, and what is written in its place. */
interface Span {
  start: number;
  end: number;
  standIn: string;
}

const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** As it is, and as a message or a selector quotes it. */
const formsOf = (value: string): string[] =>
  [value, escapeRegExp(value)].flatMap((form) => [form, escaped(form), escaped(escaped(form))]);

/** Where a text has all of a value, or a start of it that breaks off. */
function spansOf(text: string, value: string, standIn: string): (Span & { isWhole: boolean })[] {
  const head = value.slice(0, shortestSecret);
  const spans = [];
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    let length = head.length;
    while (length < value.length && text[start + length] === value[length]) length += 1;
    const end = start + length;
    const isWhole = length === value.length;
    if (isWhole || breaksOff.test(text.slice(end, end + 2))) spans.push({ start, end, standIn, isWhole });
  }
  return spans;
}

/** Spans that overlap go as one, so that replacing a part of a secret never leaves the rest of it. */
function replaceSpans(text: string, spans: readonly Span[]): string {
  let cleaned = '';
  let done = 0;
  for (const { start, end, standIn } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= done) cleaned += text.slice(done, start) + standIn;
    done = Math.max(done, end);
  }
  return cleaned + text.slice(done);
}

/** Returns the one function through which results become safe to publish. */
export function redactor({ homes, user, host, environment, planned = [] }: Secrets): <T>(value: T) => T {
  const values = new Map<string, string>();
  for (const [name, value = ''] of [...environment, ...planned].flatMap(Object.entries<string | undefined>)) {
    if (value.length < shortestSecret || publicVariables.test(name)) continue;
    for (const form of formsOf(value)) values.set(form, `<${name}>`);
  }
  for (const home of homes) if (home.length > 1) values.set(home, '~');
  const names = new Map([
    [user, '<user>'],
    [host, '<host>'],
    [host.split('.')[0] ?? '', '<host>'],
  ]);
  for (const [name, value] of planned.flatMap(Object.entries<string>)) {
    if (value.length < shortestPlannedSecret || publicVariables.test(name)) continue;
    for (const form of formsOf(value)) names.set(form, `<${name}>`);
  }
  names.delete('');
  const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const wholeName = new RegExp(`(?<![\\p{L}\\p{N}])(?:${[...longestFirst, '(?!)'].join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  const cleanText = (text: string): string => {
    const ofValues = [...values].flatMap(([value, standIn]) => spansOf(text, value, standIn));
    const ofNames = [...text.matchAll(wholeName)].map(({ 0: name, index: start }) => ({
      start,
      end: start + name.length,
      standIn: names.get(name) ?? '',
    }));
    // Of two that are as long, a whole value names the span.
    return replaceSpans(text, [...ofValues.sort((a, b) => Number(b.isWhole) - Number(a.isWhole)), ...ofNames]);
  };
  const clean = (value: unknown, free: boolean): unknown => {
    if (typeof value === 'string') return free ? cleanText(value) : value;
    if (Array.isArray(value)) return value.map((item) => clean(item, free));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, clean(inner, free || freeText.has(key))]),
    );
  };
  return <T>(value: T): T => clean(value, false) as T;
}
