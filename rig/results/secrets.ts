import escapeRegExp from 'escape-string-regexp';
import { findersInForce, type Origin, redactWith, type SecretFinder, type Span } from '../base/redact.js';
import { AlteredText, escaped, type Label, lowerCase } from './altered-text.js';
import { isPath, isPlainWord, looksSecret, namesSecret } from './secret-shapes.js';

/** Whether a find counts, by the text on each side of it. */
type Fit = (before: string, after: string) => boolean;

interface Sought extends Label {
  text: string;
  origins: readonly Origin[];
  fits?: Fit;
  ignoresCase?: boolean;
  /** Its start counts too, where the text breaks off after that. */
  mayBreakOff?: boolean;
}

const everywhere = ['outside', 'plan', 'finished'] as const;
const atEntry = ['outside', 'plan'] as const;

/** Shorter values, such as `1` or `xterm`, are ordinary words and would take the sense out of messages. */
const shortestValue = 8;
const shortestPlannedValue = 4;
/** A shorter one may be a function's name. */
const shortestUnmistakable = 16;
const longestContext = 300;

/** These name things that results are about, and hold nothing private. */
const publicVariables =
  /^(npm_(package|lifecycle)_\w+|npm_command|LANG|LC_\w+|TERM|COLORTERM|SHELL|_|GITHUB_(JOB|WORKFLOW|SHA)|CI_COMMIT_SHA)$/;
/** The values of switches and log levels, without which an app's errors would make no sense. */
const settings = /^(true|false|none|auto|trace|debug|info|warn|warning|error|critical|fatal)$/i;
/** An app may show only the password of an address or a connection string, or the token of a header. */
const credentialIn =
  /:\/\/[^\s/:@]*:([^\s/@]{4,})@|^(?:bearer|basic|token) (\S{4,})$|\b(?:password|pwd)=([^\s;&]{4,})/i;
/** These say nothing of a person, and are a part of many functions' names. */
const commonAccounts = /^(root|user|admin|runner|test|build|node|app)$/;

const standsAlone: Fit = (before, after) => !/[\p{L}\p{N}]$/u.test(before) && !/^[\p{L}\p{N}]/u.test(after);
const isWholeIdentifier: Fit = (before, after) =>
  standsAlone(before, after) && !before.endsWith('_') && !after.startsWith('_');
const isInAddress: Fit = (before, after) =>
  standsAlone(before, after) && (/@$|(^|[\s"'(=:])[/~][^\s"]*$/.test(before) || after.startsWith('@'));
/** A folder at the top, such as `/app`, also reads as a part of other paths, such as those of our own evidence. */
const fitOfPath = (path: string): Fit | undefined => (path.lastIndexOf('/') === 0 ? standsAlone : undefined);

/** As it is, and as a message or a selector quotes it. */
const quotedForms = (value: string): Set<string> =>
  new Set([value, escapeRegExp(value)].flatMap((form) => [form, escaped(form), escaped(escaped(form))]));

function spansOf(sought: Sought, text: string, origin: Origin): (Span & { isWhole: boolean })[] {
  const { text: value, standIn, isSure, fits, mayBreakOff } = sought;
  const head = mayBreakOff ? value.slice(0, shortestValue) : value;
  const spans = [];
  for (let start = text.indexOf(head); start >= 0; start = text.indexOf(head, start + 1)) {
    let length = head.length;
    while (length < value.length && text[start + length] === value[length]) length += 1;
    const end = start + length;
    const after = text.slice(end, end + 3);
    const isWhole = length === value.length;
    const breaksOff = origin === 'finished' ? after.startsWith('…') : /^($|…|\.{3}|[\\/]?")/.test(after);
    if ((isWhole || breaksOff) && (fits?.(text.slice(Math.max(0, start - longestContext), start), after) ?? true))
      spans.push({ start, end, standIn, isSure, isWhole });
  }
  return spans;
}

/** What one run keeps out of its results. */
export class Secrets implements SecretFinder {
  readonly publicTexts = new Set<string>();
  readonly standIns = new Set<string>();
  private readonly sought: Sought[] = [];
  private readonly altered = new AlteredText();
  private readonly added = new Set<string>();

  constructor({ homes = [], user = '', host = '' }: { homes?: readonly string[]; user?: string; host?: string } = {}) {
    for (const text of new Set(homes.filter((home) => home.length > 1)))
      this.seek({ text, standIn: '~', isSure: true, origins: everywhere, fits: fitOfPath(text) });
    this.addName(user, '<user>');
    // The first part of an address is only a number.
    for (const name of new Set([host, host.replace(/(?<=[a-z].*?)\..*/i, '')])) this.addName(name, '<host>');
  }

  /** From now until `close`, all text that enters the rig is held to these. */
  open(): this {
    findersInForce.add(this);
    return this;
  }

  close(): void {
    findersInForce.delete(this);
  }

  /** The rig's own environment, which the app does not get. */
  addEnvironment(environment: Readonly<Record<string, string | undefined>>): void {
    for (const [name, value = ''] of Object.entries(environment))
      this.addVariable(name, value, shortestValue, !/\s/.test(value));
  }

  /** The plan's `env`. */
  addPlanned(env: Readonly<Record<string, string>>): void {
    for (const [name, value] of Object.entries(env)) this.addVariable(name, value, shortestPlannedValue, true);
  }

  /** The plan's `vars`, most of which are what a test is about. */
  addVars(vars: Readonly<Record<string, readonly string[]>>): void {
    for (const [name, values] of Object.entries(vars))
      for (const value of values) {
        const isSure = namesSecret(name) && !isPath(value);
        if (isSure || looksSecret(value)) this.addValue(`vars.${name}`, value, isSure, true);
      }
  }

  addPassword(name: string, value: string): void {
    this.addValue(name, value, true, true);
  }

  /** These are shown as they are, also where a variable happens to have one as its value. */
  keepPublic(texts: Iterable<string>): void {
    for (const text of texts) this.publicTexts.add(text);
  }

  /** For text from outside, whether or not these secrets are in force. */
  redact(text: string): string {
    return redactWith([this], text, 'outside');
  }

  /** The last net, over all of a result. It takes out only what cannot be one of our own words. */
  publishable<T>(value: T): T {
    return mapTexts(value, (text) => redactWith([this], text, 'finished'));
  }

  spansIn(text: string, origin: Origin): Span[] {
    const lower = lowerCase(text);
    const exact = this.sought
      .flatMap((one) => (one.origins.includes(origin) ? spansOf(one, one.ignoresCase ? lower : text, origin) : []))
      .sort((a, b) => Number(b.isWhole) - Number(a.isWhole));
    return origin === 'finished' ? exact : [...exact, ...this.altered.spansIn(text)];
  }

  private seek(sought: Sought): void {
    this.standIns.add(sought.standIn);
    this.sought.push(sought.ignoresCase ? { ...sought, text: lowerCase(sought.text) } : sought);
  }

  private addName(text: string, standIn: string): void {
    if (text === '') return;
    const name = { text, standIn, isSure: true };
    if (/^(\p{L}+|\d+)$/u.test(text)) {
      this.seek({ ...name, origins: atEntry, fits: commonAccounts.test(text) ? isWholeIdentifier : standsAlone });
      this.seek({ ...name, origins: everywhere, fits: isInAddress });
    } else this.seek({ ...name, origins: everywhere, fits: standsAlone, ignoresCase: true });
  }

  private addVariable(name: string, value: string, shortest: number, goesByLooks: boolean): void {
    if (value.length < shortestPlannedValue || publicVariables.test(name) || settings.test(value)) return;
    const credential = credentialIn.exec(value)?.slice(1).find(Boolean);
    if (credential) this.addValue(name, credential, true, true);
    const isSure = namesSecret(name) && !isPath(value);
    if (isSure || value.length >= shortest)
      this.addValue(name, value, isSure, isSure || (goesByLooks && looksSecret(value)));
  }

  /** `isSure`: it is said to be a secret. `isSecret`: it is that, or looks like one. */
  private addValue(name: string, value: string, isSure: boolean, isSecret: boolean): void {
    const key = `${name}=${value}`;
    if (value.trim() === '' || this.added.has(key)) return;
    this.added.add(key);
    const label = { standIn: `<${name}>`, isSure };
    if (!isSecret && isPlainWord(value)) {
      this.seek({ ...label, text: value, origins: ['outside'], fits: isWholeIdentifier });
      return;
    }
    const isShort = value.length < shortestValue;
    const isFile = !isSecret && isPath(value);
    const isUnmistakable = isSure
      ? looksSecret(value) || /^(?=.*\d)(?=.*[a-z]).{6}/is.test(value)
      : isFile || (isSecret && value.length >= shortestUnmistakable);
    for (const text of quotedForms(value))
      this.seek({
        ...label,
        text,
        origins: isUnmistakable ? everywhere : atEntry,
        fits: isShort ? standsAlone : isFile ? fitOfPath(value) : undefined,
        ignoresCase: isSecret,
        mayBreakOff: true,
      });
    if (!isFile) this.altered.add(value, label, isSecret);
  }
}

/** A copy of plain data, with each text in it changed. */
export function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mapTexts(inner, change)])) as T;
}
