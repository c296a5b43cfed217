import * as z from 'zod';
import { quote } from '../base/words.js';
import { variablesIn } from '../model/text.js';
import * as values from '../schema/values.js';
import type { OneOrMany, Reads } from '../schema/written.js';
import { pathInHome } from './home-path.js';
export interface FileWrite {
  path: string;
  mode: 'create' | 'append' | 'replace' | 'delete';
  text?: string;
  /** A fixture, relative to the plan. */
  from?: string;
  /** How many files to make, which `${index}` tells apart. */
  count?: number;
  modified?: Date;
}

type WrittenFile = Partial<Omit<FileWrite, 'modified'>> & { path: string; modified?: string };

const mostFiles = 10_000;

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

export const fileWrites: Reads<OneOrMany<WrittenFile>, FileWrite[]> = values
  .oneOrMany(fileWrite)
  .refine((files) => files.reduce((sum, { count = 1 }) => sum + count, 0) <= mostFiles, {
    message: 'One step writes at most 10,000 files.',
    ...values.oncePartsAreValid,
  });
