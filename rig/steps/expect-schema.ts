import { unknownName } from '../base/words.js';
import { portableRoles } from '../model/elements.js';
import type { ElementSelector, Range } from '../model/selectors.js';
import type { TextTest } from '../model/text.js';
import { checkPixelKeys } from '../schema/pixel-selectors.js';
import { elementFields, saysSomething } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, Reads, TextMatch, WrittenRange } from '../schema/written.js';
import { isMapping } from '../schema/yaml.js';
import { pathInHome } from './home-path.js';

export interface Expectation extends ElementSelector {
  window?: string;
  /** How many windows there are in all. */
  windows?: Range;
  file?: string;
  clipboard?: TextTest;
  count?: Range;
  absent?: boolean;
  /** How long it must hold. Without this, it is awaited. */
  for?: number;
}

export interface WrittenExpectation extends ElementDefinition {
  window?: string;
  windows?: number | WrittenRange;
  file?: string;
  clipboard?: TextMatch;
  count?: number | WrittenRange;
  absent?: boolean;
  /** With `file`, `text` and `absent`: a file that is not there does not have the text. */
  mayBeMissing?: boolean;
  for?: string;
}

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

export const expectation: Reads<WrittenExpectation, Expectation> = values.onDemand(() =>
  values
    .fields({
      window: values.name.optional(),
      windows: count.optional(),
      file: pathInHome.optional(),
      clipboard: values.textTest.optional(),
      count: count.optional(),
      absent: values.flag.optional(),
      mayBeMissing: values.flag.optional(),
      for: values.milliseconds.optional(),
      ...elementFields,
    })
    .superRefine(({ window, windows, file, clipboard, count, absent, mayBeMissing, for: _, ...parts }, context) => {
      checkPixelKeys(parts, context);
      const element = saysSomething(parts);
      const mayBeNone = absent || (count !== undefined && !count.min);
      const mistake =
        (!window && !windows && !file && !clipboard && !element && 'This "expect" checks nothing.') ||
        (clipboard &&
          (window || windows || file || count || element) &&
          '"clipboard" goes only with "absent" and "for".') ||
        (parts.showing && !element && '"showing" goes with a selector. Add a role, a name or text.') ||
        (file?.includes('*') && '"file" names one file. A * in it would match only a *.') ||
        (mayBeNone &&
          isUnknownRole(parts.role) &&
          `A mistyped role would always be absent, so a check for absence needs a known role. ${unknownName('role', parts.role ?? '', portableRoles)}`) ||
        (mayBeMissing &&
          !(file && parts.text && absent) &&
          '"mayBeMissing" goes with "file", "text" and "absent". For a container, write it under "within".') ||
        (absent && count && 'Write "absent" or "count", not both.') ||
        (windows &&
          (window || file || element || count || absent) &&
          '"windows" counts them all, and goes only with "for".') ||
        (file &&
          (window || count || Object.keys(parts).some((key) => key !== 'text')) &&
          '"file" goes only with "text", "absent" and "for".');
      if (mistake) context.addIssue({ code: 'custom', message: mistake });
    }, values.oncePartsAreValid),
);
