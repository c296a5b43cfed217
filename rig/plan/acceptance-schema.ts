import { normalize } from 'node:path';
import * as z from 'zod';
import { quote, unknownName } from '../base/words.js';
import { portableRoles } from '../model/elements.js';
import { type Audit, auditRules, type Expectation, type FileWrite, type Screenshot } from '../model/plan.js';
import type { Range } from '../model/selectors.js';
import { variablesIn } from '../model/text.js';
import { elementFields, elementSelector, pixels } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import { isMapping } from '../schema/yaml.js';

const mostFiles = 10_000;

/** What a variable or a link does to a path is known only in the run, which checks it again. */
const pathInHome = values.name
  .transform((typed) => typed.replace(/^(~|\$\{home\})\/+/, ''))
  .refine(
    (path) => !/^(\/|\.\.(\/|$)|\.\/?$)/.test(normalize(path)),
    'This path must lead to a file in the fresh home.',
  );

const amount = values.wholeNumber(0, 100_000);

const count = values.byShape<Range>((value) =>
  isMapping(value)
    ? values
        .fields({ min: amount.optional(), max: amount.optional() })
        .refine(({ min = 0, max = Infinity }) => min <= max, 'min is above max.')
        .refine(({ min, max }) => min || max !== undefined, 'Any count is within this range, so it checks nothing.')
    : amount.transform((exactly) => ({ min: exactly, max: exactly })),
);

/** One plain word that is no portable role. It may be a native one, or one from the web, such as `textbox`. */
const isUnknownRole = (role = ''): boolean =>
  /^(?!ax)[a-z]+$/i.test(role) && !portableRoles.some((known) => known === role.toLowerCase());

export const expectation = values.onDemand(() =>
  values
    .fields({
      window: values.name.optional(),
      windows: count.optional(),
      file: pathInHome.optional(),
      count: count.optional(),
      absent: values.flag.optional(),
      for: values.milliseconds.optional(),
      ...elementFields,
    })
    .transform(({ window, windows, file, count, absent, for: duration, ...parts }, context): Expectation => {
      const element = Object.keys(parts).length > 0 ? parts : undefined;
      const mayBeNone = absent || (count !== undefined && !count.min);
      const mistake =
        (!window && !windows && !file && !element && 'This "expect" checks nothing.') ||
        (file?.includes('*') && '"file" names one file. A * in it would match only a *.') ||
        (mayBeNone &&
          isUnknownRole(parts.role) &&
          `A mistyped role is always absent, so this takes a portable one. ${unknownName('role', parts.role ?? '', portableRoles)}`) ||
        (absent && count && 'Write "absent" or "count", not both.') ||
        (windows &&
          (window || file || element || count || absent) &&
          '"windows" counts them all, and goes only with "for".') ||
        (file &&
          (window || count || Object.keys(parts).some((key) => key !== 'text')) &&
          '"file" goes only with "text", "absent" and "for".');
      if (mistake) context.addIssue({ code: 'custom', message: mistake });
      const subject = file ? { file: { path: file, text: parts.text } } : { window, element };
      return { kind: 'expect', ...subject, count: absent ? { min: 0, max: 0 } : (count ?? windows), duration };
    }),
);

function readTime(typed: string): Date {
  const [, day, time = '00:00', zone = 'Z'] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/.exec(typed) ?? [];
  if (!z.iso.date().safeParse(day).success || !z.iso.time().safeParse(time).success)
    throw new Error(`${quote(typed)} is not a time. Write it like 2026-03-01T12:00:00Z.`);
  return new Date(`${day}T${time}${zone}`);
}

const fileWrite: z.ZodType<FileWrite> = values.onDemand(() =>
  values
    .fields({
      path: pathInHome,
      mode: values.choice('mode', ['create', 'append', 'replace', 'delete']).default('create'),
      text: values.text.optional(),
      from: values.name.optional(),
      count: values.wholeNumber(1, mostFiles).optional(),
      modified: values.scalar(readTime).optional(),
    })
    .superRefine(({ path, mode, text, from, count = 1, modified }, context) => {
      const contents = [text, from].filter((given) => given !== undefined).length;
      const mistake =
        (mode === 'delete' &&
          (contents > 0 || modified) &&
          'A file that is deleted takes no "text", "from" or "modified".') ||
        (mode !== 'delete' &&
          contents !== 1 &&
          'Give the file either "text" or "from". For an empty one, write text: "".') ||
        (count > 1 &&
          !variablesIn(path).includes('index') &&
          'With "count", the path needs ${index} to tell the files apart.');
      if (mistake) context.addIssue({ code: 'custom', message: mistake });
    }, values.oncePartsAreValid),
);

export const fileWrites = values
  .oneOrMany(fileWrite)
  .refine((files) => files.reduce((sum, { count = 1 }) => sum + count, 0) <= mostFiles, {
    message: 'One step writes at most 10,000 files.',
    ...values.oncePartsAreValid,
  });

const place = values.wholeNumber(0, 32_767);
const area = values.fields({ x: place, y: place, width: pixels, height: pixels });

const mask = values.byShape<NonNullable<Screenshot['baseline']>['masks'][number]>((value) =>
  isMapping(value) && Object.keys(area.shape).some((key) => key in value) ? area : elementSelector,
);

const baselineFields = values.onDemand(() =>
  values.fields({
    tolerance: values
      .scalar(values.readShare)
      .refine((share) => share < 1, 'With a tolerance of 100%, any picture would pass.')
      .default(0),
    masks: values.oneOrMany(mask).default([]),
  }),
);

export const baseline = values.byShape<Screenshot['baseline']>((value) =>
  isMapping(value) ? baselineFields : values.flag.transform((on) => (on ? baselineFields.parse({}) : undefined)),
);

const auditFields = values.onDemand(() =>
  values.fields({
    rules: values.oneOrMany(values.choice('rule', auditRules)).default([...auditRules]),
    allow: values
      .byShape((value) => (Array.isArray(value) ? values.list(elementSelector) : values.oneOrMany(elementSelector)))
      .default([]),
  }),
);

/** `true`, the name of a window, or settings. */
export const audit = values.byShape<Omit<Audit, 'kind'> & { window?: string }>((value) =>
  isMapping(value)
    ? auditFields
    : values.name.transform((typed) => ({
        ...auditFields.parse({}),
        window: /^(true|yes)$/i.test(typed) ? undefined : typed,
      })),
);
