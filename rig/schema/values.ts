import { isRegExp } from 'node:util/types';
import * as z from 'zod';
import { messageOf } from '../base/fault.js';
import { quote, unknownName } from '../base/words.js';
import { parseTextTest, type TextTest, textTestOf } from '../model/text.js';
import type { OneOrMany, Reads, Scalar } from './written.js';
import { isMapping } from './yaml.js';

export const mostCycles = 100_000;
export const mostKeysReported = 21;
const mostIssuesKept = 100;
const longestDuration = 24 * 3_600_000;

/** A plan is parsed once, so compiling a schema would only cost time. */
export const parsing = { reportInput: true, jitless: true };

/** What the JSON Schema cannot learn from a parser: how a scalar is written, or how a value's shape picks its schema. */
type Hint = { written: object } | { choose(value: unknown): z.ZodType };

/** By a pipe's start, since a refinement makes a new schema around the same parts. */
export const hints = new WeakMap<z.core.$ZodType, Hint>();

/** A scalar, which arrives as typed, read by a function that throws a message for the user. `written` is its JSON Schema. */
export function scalar<T>(read: (typed: string) => T, written?: object): z.ZodType<T> {
  const start = z.string();
  if (written) hints.set(start, { written });
  return start.transform((typed, context) => {
    try {
      return read(typed);
    } catch (error) {
      context.addIssue({ code: 'custom', message: messageOf(error) });
      return z.NEVER;
    }
  });
}

/** A mapping whose unknown keys are reported with the nearest known one, a line for each. */
export const fields = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys
            .slice(0, mostKeysReported)
            .map((key) => unknownName('key', key, Object.keys(shape)))
            .join('\n')
        : undefined,
  });

/** Keeps a collection's first mistakes only: handing on a hundred thousand overflows the library's stack. */
const withFewIssues = <Schema extends z.ZodType>(schema: Schema): Schema =>
  schema.superRefine((_, { issues }) => void issues.splice(mostIssuesKept), { when: () => true });

export const list = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> => withFewIssues(z.array(item));

export const record = <Value extends z.ZodType>(key: z.ZodString, value: Value): z.ZodRecord<z.ZodString, Value> =>
  withFewIssues(z.record(key, value));

/** Picks a schema by the value's shape, which gives clearer errors than trying each of a union. */
export function byShape<T>(choose: (value: unknown) => z.ZodType<T>): z.ZodType<T> {
  const start = z.unknown();
  hints.set(start, { choose });
  return start.transform((value, context) => {
    const result = choose(value).safeParse(value, parsing);
    for (const issue of result.error?.issues ?? []) context.issues.push(issue as z.core.$ZodRawIssue);
    return result.data as T;
  });
}

/** For a large part that most plans leave out. Building schemas takes longer than checking a plan against them. */
export function onDemand<T>(build: () => z.ZodType<T>): z.ZodType<T> {
  let schema: z.ZodType<T> | undefined;
  return byShape(() => (schema ??= build()));
}

export const oneOrMany = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  byShape((value) => (Array.isArray(value) ? list(item).min(1) : item.transform((one) => [one])));

export function readWholeNumber(typed: string, least: number, most: number): number {
  if (!/^(\d+|[1-9]\d{0,2}([,_]\d{3})+)$/.test(typed)) throw new Error(`${quote(typed)} is not a whole number.`);
  const value = Number(typed.replace(/[,_]/g, ''));
  if (value < least) throw new Error(`${value} is too small: the least is ${least}.`);
  if (value > most) throw new Error(`${quote(typed)} is over the limit of ${most.toLocaleString('en-US')}.`);
  return value;
}

export function wholeNumber(least: number, most: number): Reads<number, number> {
  const written = { type: ['integer', 'string'], minimum: least, maximum: most, pattern: '^[\\d,_]+$' };
  return scalar((typed) => readWholeNumber(typed, least, most), written);
}

function readNumber(typed: string): number {
  const plain = typed.trim().replace('−', '-');
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) || !Number.isFinite(Number(plain)))
    throw new Error(`${quote(typed)} is not a number. Write it like 77, -3 or 0.5.`);
  return Number(plain);
}

export const number: Reads<number, number> = scalar(readNumber, { type: ['number', 'string'] });

const units: [RegExp, number][] = [
  [/^([uµμ]s|microseconds?)$/i, 0.001],
  [/^(ms|msecs?|milliseconds?)$/i, 1],
  [/^(s|secs?|seconds?)$/i, 1000],
  [/^(mins?|minutes?)$/i, 60_000],
  [/^(h|hours?)$/i, 3_600_000],
];

export function readMilliseconds(typed: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d*)?|\.\d+)\s*([a-zµμ]+)$/i.exec(typed.trim()) ?? [];
  const factor = units.find(([spelling]) => spelling.test(unit))?.[1];
  if (factor === undefined) throw new Error(`${quote(typed)} is not a duration. Write it like 200ms, 1.5s or 2min.`);
  // Unrounded, 1.005s is 1004.9999999999999 ms, and a sample of 1005 ms would miss that budget.
  const value = Number((Number(amount) * factor).toPrecision(12));
  if (value <= 0 || value > longestDuration)
    throw new Error(`${quote(typed)} must be above zero and at most 24 hours.`);
  return value;
}

const writtenDuration = { type: 'string', pattern: '^[\\d.]+\\s*[A-Za-zµμ]+$', examples: ['5s', '200ms'] };
export const milliseconds: Reads<string, number> = scalar(readMilliseconds, writtenDuration);

export function readSwitch(typed: string): boolean {
  if (/^(true|yes|on)$/i.test(typed)) return true;
  if (/^(false|no|off)$/i.test(typed)) return false;
  throw new Error(`${quote(typed)} is neither true nor false.`);
}

export const switches = [true, false, 'yes', 'no', 'on', 'off'];
export const flag: Reads<boolean, boolean> = scalar(readSwitch, { enum: switches });

export function choice<const Name extends string>(kind: string, names: readonly Name[]): z.ZodType<Name> {
  const read = (typed: string): Name => {
    const found = names.find((name) => name === typed.toLowerCase().replace(/[ _]/, '-'));
    if (found === undefined) throw new Error(unknownName(kind, typed, names));
    return found;
  };
  return scalar(read, { enum: names });
}

export const platformName = choice('platform', ['macos', 'linux']);
export const text = z.string().refine((typed) => !typed.includes('\0'), 'Text cannot hold a NUL character.');
export const name = text.min(1);
export const path = name.refine(
  (typed) => !typed.includes('${'),
  'Variables have no value in this path. Write it relative to the plan.',
);
const [typedTest, programsTest] = [scalar(parseTextTest), z.custom<RegExp>().transform(textTestOf)];
export const textTest = byShape<TextTest>((value) => (isRegExp(value) ? programsTest : typedTest));

/** One value for every platform, or `{ macos: …, linux: … }`. */
export const perPlatform = <T>(item: z.ZodType<T>): z.ZodType<{ macos?: T; linux?: T }> =>
  byShape<{ macos?: T; linux?: T }>((value) =>
    isMapping(value)
      ? fields({ macos: item.optional(), linux: item.optional() })
      : item.transform((both) => ({ macos: both, linux: both })),
  );

export const onlyTrue = flag.pipe(z.literal(true, 'This can only be true.'));

/** For a check of a whole mapping, which makes sense only once its parts are valid. */
export const oncePartsAreValid = { when: ({ issues }: z.core.ParsePayload): boolean => issues.length === 0 };

/** A bare 0.5 could mean half a percent or half. */
export function readShare(typed: string): number {
  const percent = /^(\d+\.?\d*|\.\d+)\s*%$/.exec(typed.trim())?.[1] ?? (typed === '0' ? '0' : undefined);
  if (percent === undefined) throw new Error(`${quote(typed)} is not a percentage. Write it like 5%.`);
  return Number(percent) / 100;
}

/** A program and its arguments. No shell reads it, so a line with spaces has no one meaning. */
export const command: Reads<OneOrMany<Scalar>, string[]> = byShape<string[]>((value) =>
  Array.isArray(value)
    ? list(text)
        .min(1)
        .refine(([program]) => program !== '', 'A command starts with its program.')
    : name
        .refine((typed) => !/\s/.test(typed), 'Write a command as a list, such as [./make-events, --rows, 100].')
        .transform((program) => [program]),
);
