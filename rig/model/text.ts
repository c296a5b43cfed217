import escapeRegExp from 'escape-string-regexp';
import { blocked } from '../base/fault.js';
import { search } from '../base/patterns.js';
import { redactWritten } from '../base/redact.js';
import { quoteWritten } from '../base/words.js';

export type Variables = Readonly<Record<string, string>>;

/** Text to look for: literal, or a regular expression when the plan wrote `/…/`. Either may hold variables. */
export type TextTest = { literal: string } | { pattern: string; flags: string };

const reference = /\$(\$?)\{([^{}]*)\}/g;

export const variablesIn = (template: string): string[] =>
  [...template.matchAll(reference)].filter(([, escaped]) => !escaped).map(([, , name = '']) => name.trim());

/** Whether a `${` is left without its `}`. */
export const hasOpenVariable = (template: string): boolean => /(?<!\$)\$\{/.test(template.replace(reference, ' '));

/** Fills in `${name}`. `$${name}` stands for the text `${name}` itself. */
export function expand(template: string, variables: Variables, protect = (value: string): string => value): string {
  return template.replace(reference, (whole, escaped: string, name: string) => {
    const value = escaped ? whole.slice(1) : variables[name.trim()];
    // The plan's lint has refused any other variable without a value.
    if (value === undefined)
      throw blocked(
        `This build gives no ${whole}. It comes from Info.plist, "identity.manifest" or "identity.commands".`,
      );
    return protect(value);
  });
}

export function parseTextTest(typed: string): TextTest {
  const [, pattern, flags = ''] = /^\/(.+)\/(i?)$/s.exec(typed) ?? [];
  if (pattern === undefined) return { literal: typed };
  // Compiled here so that a broken pattern is reported with its line.
  new RegExp(pattern.replace(reference, 'x'), flags);
  return { pattern, flags };
}

export const describeText = (test: TextTest, variables: Variables): string =>
  'literal' in test
    ? quoteWritten(expand(test.literal, variables))
    : `/${redactWritten(expand(test.pattern, variables, escapeRegExp))}/${test.flags}`;

/** Toolkits add direction marks and no-break spaces that nobody sees or types. */
export const visible = (text: string): string =>
  text
    .normalize()
    .replace(/[\u200e\u200f\u2066-\u2069]/g, '')
    .replace(/[\u00a0\u202f]/g, ' ');

export const patternOf = (test: Extract<TextTest, { pattern: string }>, variables: Variables): RegExp =>
  new RegExp(expand(test.pattern, variables, escapeRegExp).normalize(), test.flags);

export function matchesWhole(test: TextTest, actual: string, variables: Variables): boolean {
  if ('literal' in test) return visible(expand(test.literal, variables)) === visible(actual);
  return search(patternOf(test, variables), visible(actual)) !== null;
}

/** A program's own pattern. It holds no variables, and `g` would make each search start where the last one ended. */
export const textTestOf = ({ source, flags }: RegExp): TextTest => ({
  pattern: source.replaceAll('${', '$$\\{'),
  flags: flags.replace(/[dg]/g, ''),
});
