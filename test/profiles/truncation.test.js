import test from 'ava';
import fc from 'fast-check';
import { parseCrash } from '../../dist/profiles/apple/crash/parse.js';
import { parseHeap } from '../../dist/profiles/apple/heap.js';
import { parseLeaks } from '../../dist/profiles/apple/leaks.js';
import { parseMallocHistory } from '../../dist/profiles/apple/malloc-history.js';
import { parseSample } from '../../dist/profiles/apple/sample.js';
import { parseVmmap } from '../../dist/profiles/apple/vmmap.js';
import { judgeRecorderLog } from '../../dist/profiles/xctrace/recorder-log.js';
import { readSavedExport } from '../../dist/profiles/xctrace/saved.js';
import * as crashes from './_crashes.js';
import * as fixtures from './_fixtures.js';

const { exported, rows, schema, signpost, signpostSchema } = fixtures;
const seed = 20_260_101;

test('no truncation of an XML export passes', async (t) => {
  const save = fixtures.saver(t);
  const events = fc
    .array(fc.nat(), { minLength: 1, maxLength: 4 })
    .map((times) => times.map((time) => signpost(time, 'Begin')));
  const signposts = fc
    .array(events, { minLength: 1, maxLength: 3 })
    .map((nodes) => exported(signpostSchema, ...nodes.map((node) => rows(...node))));
  const others = [
    fixtures.timeProfile,
    fixtures.toc(),
    exported(schema('hitches', 'duration')),
    exported('<row size="1"/>'),
  ];
  const property = fc.asyncProperty(
    fc.oneof(signposts, ...others.map((xml) => fc.constant(xml))),
    fc.nat(),
    async (xml, pick) => {
      await readSavedExport(save(xml));
      const whole = Buffer.from(xml);
      // Anywhere; just after a tag, where what is left looks most complete; and in the last tag.
      const anywhere = pick % (whole.length - 1);
      const afterTag = whole.lastIndexOf('>', anywhere) + 1;
      for (const length of [anywhere, afterTag, whole.length - 1 - (pick % 24)]) {
        await t.throwsAsync(readSavedExport(save(whole.subarray(0, length))), { message: /cut off|malformed/ });
      }
    },
  );
  await fc.assert(property, { seed, numRuns: 200 });
});

const reports = [
  ['heap', parseHeap, fixtures.heap, '(5120 bytes)'],
  ['zoned heap', parseHeap, fixtures.zonedHeap, 'malloced - 3KB'],
  ['vmmap', parseVmmap, fixtures.vmmap, '2.5M\n'],
  ['leaks', parseLeaks, fixtures.leaks, 'total leaked bytes.'],
  ['sample', parseSample, fixtures.sample, 'Total number in stack'],
  ['recorder log', judgeRecorderLog, fixtures.recorderLog, 'run.trace'],
];

for (const [name, parse, text, totals] of reports) {
  test(`no ${name} cut before the end of its totals passes`, (t) => {
    const end = text.indexOf(totals) + totals.length;
    const property = fc.property(fc.string(), fc.constantFrom('\n', '\r\n'), (noise, newline) => {
      const cut = (length) => `${noise}\n${text.slice(0, length)}`.replaceAll('\n', newline);
      t.notThrows(() => parse(cut(end)));
      for (let length = 0; length < end; length += 1) t.is(t.throws(() => parse(cut(length)))?.status, 'failed');
    });
    fc.assert(property, { seed, numRuns: 5 });
  });
}

/** Each with the text up to whose end every cut must be refused. */
const stacks = [
  ['.ips file', parseCrash, crashes.ips(), '\n}'],
  ['translated report', parseCrash, crashes.withFullReport, '> ???\n\n'],
  ['.crash file', parseCrash, crashes.oldCrash, 'A/CoreFoundation\n\n'],
  ['call tree', parseMallocHistory, fixtures.callTree, 'Total number in stack'],
  ['list of allocations', parseMallocHistory, fixtures.allBySize, 'Binary Images:'],
];

for (const [name, parse, text, last] of stacks) {
  test(`a ${name} that is cut anywhere is refused, or gives the same answer`, (t) => {
    const end = text.indexOf(last) + last.length;
    const outcome = (saved) => {
      try {
        return JSON.stringify(parse(saved));
      } catch (error) {
        return error.status;
      }
    };
    const whole = JSON.stringify(parse(text));
    const property = fc.property(fc.lorem(), fc.constantFrom('\n', '\r\n'), (prose, newline) => {
      for (let length = 0; length <= text.length; length += 1) {
        const found = outcome(`${prose}\n${text.slice(0, length)}`.replaceAll('\n', newline));
        if (found !== 'failed' && (length < end || found !== whole)) throw new Error(`At ${length}: ${found}`);
      }
    });
    t.notThrows(() => fc.assert(property, { seed, numRuns: 4 }));
  });
}
