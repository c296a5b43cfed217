import type { z } from 'zod';
import { quote } from '../base/words.js';
import type { Allowance, Path } from '../model/plan.js';
import { variablesIn } from '../model/text.js';
import { someText } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { LocatedYaml } from '../schema/yaml.js';
import { readBytes } from './evidence-schema.js';

const mostEntries = 100;

function readAmount(typed: string): NonNullable<Allowance['upTo']> {
  const [, number, unit] = /^(\d+\.?\d*|\.\d+)\s*(|%|\/s|ms\/s)$/.exec(typed.trim()) ?? [];
  if (unit !== undefined) return { value: Number(number), unit };
  if (/(b|bytes?)$/i.test(typed.trim())) return { value: readBytes(typed), unit: 'B' };
  if (/^[\d.]+\s*[a-zµμ]+$/i.test(typed.trim())) return { value: values.readMilliseconds(typed), unit: 'ms' };
  throw new Error(`${quote(typed)} is not an amount. Write it like 50KiB, 200ms or 3.`);
}

export const allow = values.onDemand(() =>
  values
    .oneOrMany(
      values.fields({
        check: values.name.refine(
          (name) => !/^(steps?|launch(es)?)$/i.test(name),
          'A step or a launch that fails ends its pass, so "allow" cannot accept it.',
        ),
        text: someText
          .refine(
            (test) => variablesIn('literal' in test ? test.literal : test.pattern).length === 0,
            'Variables have no value under "allow". For text that varies, write a pattern.',
          )
          .optional(),
        upTo: values.scalar(readAmount, { type: ['string', 'number'] }).optional(),
        because: values.name.refine((typed) => typed.trim() !== '', '"because" is empty.'),
      }),
    )
    .refine(({ length }) => length <= mostEntries, `"allow" has at most ${mostEntries} entries.`),
);

export const buildAllowances = (written: z.output<typeof allow> = [], path: Path, yaml: LocatedYaml): Allowance[] =>
  written.map((entry, index) => ({ ...entry, line: yaml.lineOf([...path, 'allow', index]) }));
