// The text of a .crash file, which is also what Console translates an .ips file into.
import { basename } from 'node:path';
import { failed } from '../../../rig/base/fault.js';
import { known } from '../frame.js';
import { type Image, parseBacktrace, parseNotedBacktrace } from './backtrace.js';
import { type Crash, cutShort, explain, notACrash, severalReports, survived } from './crash.js';

/** What starts a part of the report. A blank line does not end one: messages have them, and pasting adds them. */
const heading = new RegExp(
  `^(?:${[
    String.raw`Thread \d+(?: Crashed| name)?:`,
    String.raw`(?:Thread \d+|Unknown thread) crashed with `,
    'No thread state',
    'Backtrace not available',
    String.raw`Application Specific \w+(?: \d+)?:`,
    'Last Exception Backtrace:',
    String.raw`(?:Exception|Termination) \w+:`,
    '(?:Crashed|Triggered by|Highlighted) Thread:',
    'Terminating Process:',
    'Dyld Error Message:',
    'Error Formulating Crash Report:',
    'External Modification Warnings:',
    'Filtered syslog:',
    'Global Trace Buffer',
    '[Kk]ernel (?:Triage|messages):',
    'VM Regions? (?:Info|Near)',
    'Binary Images:',
  ].join('|')})`,
  'gm',
);

interface Section {
  title: string;
  /** The rest of the title's line comes first, even if it is empty. */
  lines: string[];
}

function sectionsOf(report: string): Section[] {
  return [...report.matchAll(heading)].map((found, index, all) => {
    const [first = '', ...others] = report.slice(found.index + found[0].length, all[index + 1]?.index).split('\n');
    return { title: found[0], lines: [first.trim(), ...others.filter(Boolean)] };
  });
}

/** All that is read comes before the end of this list, so a report that gets there is whole. */
function imagesIn(report: string): Image[] {
  const start = report.search(/^Binary Images:/m);
  if (start < 0) throw cutShort('it ends before its list of binary images');
  const list = report.slice(start);
  if (!/^Binary Images:\n+(?:.+\n)+?(?:\n|EOF|External Modification Summary:|VM Region Summary:)/.test(list))
    throw cutShort('its list of binary images has no end. If that list is whole, add a blank line after it');
  const rows = list.matchAll(/^(0x[\da-f]+) *- *(0x[\da-f]+)\s+\+?(\S+)(?:.*> +(.+))?/gim);
  return [...rows].map(([, start = '', end = '', name = '', path = name]) => ({
    name: known(basename(path)),
    start: BigInt(start),
    end: BigInt(end),
  }));
}

function threadAtFault(sections: readonly Section[], images: readonly Image[]) {
  const crashed = sections.find(({ title }) => /^Thread \d+ Crashed:/.test(title));
  const named = sections.find(({ title }) => / Thread:$/.test(title));
  const inHeader = /^\d+/.exec(named?.lines[0] ?? '')?.[0];
  const number = /\d+/.exec(crashed?.title ?? '')?.[0] ?? inHeader;
  if (inHeader !== undefined && inHeader !== number)
    throw failed(`The crash report blames both thread ${inHeader} and thread ${number}.`);
  const stack = crashed ?? sections.find(({ title }) => title === `Thread ${number}:`);
  const isUnavailable = sections.some(({ title }) => title === 'Backtrace not available');
  if (number !== undefined && !stack && !isUnavailable) throw cutShort(`it lacks the stack of thread ${number}`);
  const [label = '', ...lines] = stack?.lines ?? [];
  const ownLine = sections.find(({ title }) => title === `Thread ${number} name:`)?.lines[0];
  const [name, queue] = (ownLine ?? label.replace(/^:/, '')).split('Dispatch queue:');
  return {
    thread: number === undefined ? undefined : Number(number),
    threadName: name?.trim() || undefined,
    queue: queue?.trim(),
    frames: parseBacktrace(lines, images),
  };
}

export function parseCrashText(report: string): Crash {
  const sections = sectionsOf(report);
  const all = (title: RegExp): string[][] => sections.filter((one) => title.test(one.title)).map(({ lines }) => lines);
  const field = (name: string): string | undefined => new RegExp(`^${name}:[ \t]+(.+)$`, 'm').exec(report)?.[1];
  if (all(/^Exception Type:/).length > 1) throw severalReports();
  if (/NOT a crash/.test(all(/^Exception Note:/).join())) throw notACrash(survived);
  const images = imagesIn(report);
  const [, exception, signal] = /^(\S+)(?:\s+\((.*)\))?/.exec(field('Exception Type') ?? '') ?? [];
  if (exception === undefined) throw failed('The crash report has no exception type.');
  const [, process, pid] = /^(.*?)\s*\[(\d+)\]$/.exec(field('Process') ?? '') ?? [];
  const atFault = threadAtFault(sections, images);
  const thrownFrom = all(/^Last Exception Backtrace:/)[0]?.filter(Boolean);
  const noted = all(/^Application Specific Backtrace/)[0]?.filter(Boolean);
  // Before there was a subtype, the codes were put into words.
  const codes = all(/^Exception Codes:/).map(([first]) => first?.match(/^[A-Z]+_.*/)?.[0]);
  return {
    process,
    pid: pid === undefined ? undefined : Number(pid),
    // A program without a bundle has its name there.
    bundleId: field('Identifier') === process ? undefined : known(field('Identifier')),
    os: field('OS Version'),
    architecture: field('Code Type')?.replace(/ \(.*/, ''),
    exception,
    ...explain({
      signal: signal ?? /^SIG[A-Z]+$/.exec(exception)?.[0],
      thrown: all(/^Exception Reason:/)[0]?.join('\n'),
      notes: all(/^(Application Specific Information|Dyld Error Message):/).flat(),
      termination: all(/^Termination (Reason|Description|Details):/).flat(),
      details: [field('Exception Subtype'), field('Exception Message'), ...codes],
      frames: atFault.frames,
    }),
    ...atFault,
    lastExceptionBacktrace: thrownFrom
      ? parseBacktrace(thrownFrom, images)
      : noted && parseNotedBacktrace(noted, images),
  };
}
