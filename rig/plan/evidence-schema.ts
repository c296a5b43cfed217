import { quote } from '../base/words.js';
import { type MemorySettings, type ProfilerSettings, usualToolLimit, usualTotalGrowth } from '../model/plan.js';
import * as values from '../schema/values.js';
import { isMapping } from '../schema/yaml.js';

const mebibyte = 1024 ** 2;

export function readBytes(typed: string): number {
  const [, amount, prefix = '', binary] =
    /^(\d+\.?\d*|\.\d+)\s*(?:([kmg])(i?))?(?:b|bytes?)$/i.exec(typed.trim()) ?? [];
  if (amount === undefined) throw new Error(`${quote(typed)} is not a size. Write it like 128B, 4KiB or 10MiB.`);
  return Number(amount) * (binary ? 1024 : 1000) ** ['', 'k', 'm', 'g'].indexOf(prefix.toLowerCase());
}

const bytes = values.scalar(readBytes);

const totalGrowth = values.scalar((typed): MemorySettings['heapTotal'] => {
  const percent = /^(\d+\.?\d*)\s*%$/.exec(typed.trim())?.[1];
  return percent === undefined ? { bytes: readBytes(typed) } : { percent: Number(percent) };
});

const memoryLimits = values
  .fields({
    heapPerCycle: bytes.optional(),
    heapTotal: totalGrowth.optional(),
    footprintPerCycle: bytes.optional(),
    cooldown: values.milliseconds.default(1000),
    leaks: values.flag.default(true),
    timeout: values.milliseconds.default(usualToolLimit),
  })
  .transform(
    ({ heapPerCycle, heapTotal, ...rest }): MemorySettings => ({
      heapPerCycle: heapPerCycle ?? 1024,
      heapTotal: heapTotal ?? usualTotalGrowth,
      ...rest,
      writes: { heapPerCycle: heapPerCycle !== undefined, heapTotal: heapTotal !== undefined },
    }),
  );

export const memory = values.byShape<MemorySettings | undefined>((value) =>
  isMapping(value) ? memoryLimits : values.flag.transform((on) => (on ? memoryLimits.parse({}) : undefined)),
);

const profilerKinds = ['cpu', 'signposts', 'hitches', 'hangs', 'swiftui', 'allocations'] as const;
const kind = values.choice('profiler', profilerKinds);
const hugeTraces: readonly string[] = ['swiftui', 'hitches', 'allocations'];

const interval = values.byShape((value) =>
  isMapping(value)
    ? values.fields({
        name: values.name,
        subsystem: values.name.optional(),
        perCycle: values.wholeNumber(1, 10_000).default(1),
      })
    : values.name.transform((name) => ({ name, perCycle: 1 })),
);

const ratio = values.scalar((typed) => {
  const amount = /^(\d+\.?\d*)\s*ms\s*\/\s*s$/i.exec(typed.trim())?.[1];
  if (amount === undefined) throw new Error(`${quote(typed)} is not a hitch-time ratio. Write it like 5ms/s.`);
  return Number(amount);
});

const ownerOf = { intervals: 'signposts', ratio: 'hitches', limit: 'hangs' } as const;

const profilerFields = values.onDemand(() =>
  values
    .fields({
      name: kind.optional(),
      template: values.path.optional(),
      // It goes into an XPath.
      table: values.name.regex(/^[\w.-]+$/, 'A table is named by its schema, such as fs-syscall.').optional(),
      platform: values.oneOrMany(values.platformName).optional(),
      cycles: values.wholeNumber(1, values.mostCycles).optional(),
      disk: bytes.default(20 * 1024 * mebibyte),
      deadlines: values
        .fields({
          start: values.milliseconds.default(90_000),
          save: values.milliseconds.default(300_000),
          export: values.milliseconds.default(300_000),
        })
        .prefault({}),
      intervals: values.oneOrMany(interval).optional(),
      ratio: ratio.optional(),
      limit: values.milliseconds.optional(),
    })
    .superRefine((written, context) => {
      const complain = (message: string, ...path: string[]): void =>
        context.addIssue({ code: 'custom', message, path });
      if (written.name ? written.template || written.table : !written.template || !written.table)
        complain('A profiler has either a "name", or a "template" and the "table" that it must fill.');
      for (const [key, owner] of Object.entries(ownerOf))
        if (key in written && written.name !== owner) complain(`"${key}" goes with "name: ${owner}".`, key);
    }, values.oncePartsAreValid)
    .transform(
      ({ name, template, table, cycles, intervals = [], ratio = 5, limit, ...rest }): ProfilerSettings => ({
        ...rest,
        name: name ?? table ?? '',
        source: name ?? { template: template ?? '', table: table ?? '' },
        cycles: cycles ?? (hugeTraces.includes(name ?? '') ? 10 : undefined),
        intervals,
        hitchRatio: ratio,
        hangLimit: { milliseconds: limit ?? 100, isDefault: limit === undefined },
      }),
    ),
);

const profiler = values.byShape<ProfilerSettings>((value) =>
  isMapping(value) ? profilerFields : kind.transform((name) => profilerFields.parse({ name })),
);

export const profilers = values.byShape<ProfilerSettings[]>((value) =>
  Array.isArray(value) ? values.list(profiler) : values.oneOrMany(profiler),
);
