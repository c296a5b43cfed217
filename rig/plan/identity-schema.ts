import * as z from 'zod';
import { quote, unknownName } from '../base/words.js';
import type { IdentitySettings } from '../model/plan.js';
import type { TextTest } from '../model/text.js';
import * as values from '../schema/values.js';

/** What a build says of itself. None stands in for another. */
export const appFields = ['version', 'build', 'revision', 'channel', 'configuration', 'bundleId', 'name'] as const;

/** Reads `revision` or `app.revision` as the latter. Each source's own fields are an open set. */
export function readField(typed: string): string {
  if (/^(manifest|plist|command)\../.test(typed)) return typed;
  const own = appFields.find((field) => field.toLowerCase() === typed.replace(/^app\./, '').toLowerCase());
  if (own) return `app.${own}`;
  throw new Error(`${unknownName('field', typed, appFields)} Any other starts with manifest., plist. or command.`);
}

const field = values.scalar(readField);
const sourceField = field.refine(
  (name) => !name.startsWith('app.'),
  'Name a field of a source, such as manifest.commit.',
);

const pattern = values.textTest.transform((test, context) => {
  if ('pattern' in test && /\(\?<\w/.test(test.pattern))
    return new RegExp(test.pattern, `m${test.flags.replace('m', '')}`);
  context.addIssue('This is a pattern with named groups, such as /Notes (?<version>\\S+)/.');
  return z.NEVER;
});

const identityCommand = values.fields({
  run: values.perPlatform(values.command),
  match: pattern,
  timeout: values.milliseconds.default(10_000),
});

const architecture = values.scalar((typed) => {
  const name = { aarch64: 'arm64', x64: 'x86_64', amd64: 'x86_64' }[typed.toLowerCase()] ?? typed.toLowerCase();
  if (['arm64', 'x86_64'].includes(name)) return name;
  throw new Error(`${quote(typed)} is neither arm64 nor x86_64.`);
});

/** One of the app's fields, which all its sources must give alike, or a list of fields. */
const agreement = values.byShape<string[]>((value) =>
  Array.isArray(value)
    ? values.list(field).refine((all) => new Set(all).size > 1, 'It takes two fields to agree.')
    : field
        .refine(
          (name) => name.startsWith('app.'),
          'Put fields that must agree in a list of their own: [[plist.A, manifest.b]].',
        )
        .transform((name) => [name]),
);

const byField = <T>(value: z.ZodType<T>): z.ZodType<[field: string, value: T][]> =>
  values.record(z.string(), value).transform((written, context) =>
    Object.entries(written).map(([key, inner]) => {
      const { data = key, error } = field.safeParse(key);
      if (error) context.addIssue({ code: 'custom', message: error.issues[0]?.message, path: [key] });
      return [data, inner];
    }),
  );

export const identity = values.onDemand(() =>
  values.fields({
    manifest: values.perPlatform(values.path).default({}),
    commands: values.oneOrMany(identityCommand).default([]),
    fields: byField(values.oneOrMany(sourceField)).default([]),
    require: values.oneOrMany(field).default([]),
    agree: values.oneOrMany(agreement).default([]),
    expect: byField<TextTest>(values.textTest).default([]),
    signature: values
      .byShape((value) => (value === 'strict' ? z.string().transform(() => true) : values.flag))
      .default(false),
    architectures: values.perPlatform(values.oneOrMany(architecture)).default({}),
  }),
);

export const noIdentity: IdentitySettings = {
  manifest: {},
  commands: [],
  fields: [],
  require: [],
  agree: [],
  expect: [],
  signature: false,
  architectures: {},
};

/** Whether a variable is one that a build may give. Whether it does is known once the build is read. */
export const isIdentityVariable = (name: string, { manifest, commands }: IdentitySettings): boolean =>
  name.startsWith('plist.') ||
  (name.startsWith('manifest.') && Object.keys(manifest).length > 0) ||
  (name.startsWith('command.') && commands.length > 0);
