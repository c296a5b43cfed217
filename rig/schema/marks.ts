import * as z from 'zod';
import type { MarkTest } from '../model/marks.js';
import type { Path } from '../model/plan.js';
import type { TextTest } from '../model/text.js';
import * as values from './values.js';
import type { Reads, TextMatch } from './written.js';
import { isMapping, type LocatedYaml } from './yaml.js';

export type WrittenMarkTest = { name: string; fields: Record<string, TextTest> };

export type MarkDefinition = string | { name: string; [field: string]: TextMatch };

export const markTest: Reads<MarkDefinition, WrittenMarkTest> = values.byShape<WrittenMarkTest>((value) =>
  isMapping(value)
    ? z
        .object({ name: values.name })
        .catchall(values.textTest)
        .transform(({ name, ...fields }) => ({ name, fields }))
    : values.name.transform((name) => ({ name, fields: {} })),
);

export const buildMarkTest = ({ name, fields }: WrittenMarkTest, path: Path, yaml: LocatedYaml): MarkTest => ({
  name,
  fields: Object.fromEntries(
    Object.entries(fields).map(([key, test]) => [key, { test, quoted: yaml.isQuoted([...path, key]) }]),
  ),
});
