import { failed } from '../base/fault.js';
import { summarise } from '../base/statistics.js';
import { count, duration, listed, quote, size } from '../base/words.js';
import type { Profile, Timing } from '../model/metrics-file.js';
import type { DeclaredInterval, ProfilerSettings } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import type { Verdict } from '../model/result.js';
import type { Findings, Interval } from '../ports/instruments.js';
import { fault, notMeasured, shown, undecided, verdict } from './verdict.js';

const shareOf = (name: string, weight: number, cpu: Profile['cpu']): string =>
  `${name} ${Math.round((100 * weight) / (cpu?.totalWeight ?? 1))}%`;

const symbolAdvice: Record<PlatformName, string> = {
  linux:
    'Build your own code with -g and do not strip it. For a system library, install its debug symbols: on Debian or Ubuntu, find-dbgsym-packages from debian-goodies names the package.',
  macos: 'Build with a dSYM, and keep it beside the app or where Spotlight finds it.',
};

/** Nothing, unless code without symbols took a twentieth of the time. */
export function describeMissingSymbols({ cpu }: Profile, platform: PlatformName): string[] {
  const missing = cpu?.withoutSymbols.filter(({ weight }) => weight >= cpu.totalWeight / 20) ?? [];
  const each = missing.map(({ library, weight }) =>
    shareOf(library === 'unknown' ? 'unknown code' : library, weight, cpu),
  );
  return each.length > 0 ? [`Time in code without symbols: ${listed(each, 4)}. ${symbolAdvice[platform]}`] : [];
}

/** A recorder's clock may start a moment after it says that it is ready. */
export function requireCoverage(recordedSeconds: number | undefined, cycleSeconds: number): void {
  if (recordedSeconds !== undefined && recordedSeconds < 0.95 * cycleSeconds - 0.05)
    throw failed(
      `The recording holds ${duration(1000 * recordedSeconds)}, but the cycles took ${duration(1000 * cycleSeconds)}.`,
    );
}

export function describeProfile({ rows, table, cpu, views, persistentBytes }: Profile): string {
  const [heaviest, [view]] = [cpu?.functions.slice(0, 3) ?? [], views ?? []];
  const shares = heaviest.map(({ name, self }) => shareOf(name, self, cpu));
  const processes = cpu?.processes.map(({ process, weight }) => shareOf(process, weight, cpu)) ?? [];
  return [
    `The recording has ${count(rows, 'row')} for the app in ${table}.`,
    shares.length > 0 && `Heaviest: ${listed(shares)}.`,
    processes.length > 1 && `By process: ${listed(processes, 5)}.`,
    view && `Most updated view: ${view.name}, ${count(view.count, 'time')}.`,
    persistentBytes !== undefined && `${size(persistentBytes)} of what was allocated persists.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function unrecordedHelpers({ unrecorded }: Findings): Verdict[] {
  if (!unrecorded || unrecorded.names.length === 0) return [];
  return [notMeasured('helper profiles', `the CPU time of ${listed(unrecorded.names, 5)}, since ${unrecorded.why}.`)];
}

/** The intervals of one name and subsystem. Those of another subsystem never make up for missing ones. */
export function judgeIntervals(
  { name, subsystem, perCycle }: DeclaredInterval,
  all: readonly Interval[],
  cycles: number,
): [Verdict, Interval[]] {
  const found = all.filter(
    (interval) => interval.name === name && (subsystem === undefined || interval.subsystem === subsystem),
  );
  const subsystems = [...new Set(found.map((interval) => quote(interval.subsystem)))];
  const check = `${name} signposts`;
  if (subsystems.length > 1)
    return [
      { name: check, status: 'blocked', reason: `${name} comes from ${listed(subsystems)}. Give its "subsystem".` },
      [],
    ];
  const wanted = perCycle * cycles;
  const others =
    found.length === 0
      ? ` The trace has ${listed([...new Set(all.map((one) => `${one.name} (${one.subsystem})`))]) || 'none'}.${subsystem ? '' : ' From Xcode 27 it may take a "subsystem" to record them.'}`
      : '';
  return [
    verdict(check, found.length >= wanted, `${name}: ${found.length} of ${wanted} intervals.${others}`, found),
    found,
  ];
}

export function timingOfIntervals(
  scenario: string,
  name: string,
  intervals: readonly Interval[],
  complete: boolean,
): Timing {
  const samples = intervals.toSorted((a, b) => a.startNs - b.startNs).map(({ durationNs }) => durationNs / 1e6);
  const boundary = "signpost begin to end, as the app sets them, with Instruments' Logging attached";
  return {
    scenario,
    name,
    unit: 'ms',
    boundary,
    accessibilityClient: true,
    complete,
    cold: null,
    ...summarise(samples),
    warmup: [],
    samples,
  };
}

export function judgeHitches(recording: NonNullable<Profile['hitches']>, limit: number): Verdict {
  const { count: hitches, maxMs, ratio } = recording;
  const found = hitches === 0 ? 'no hitch' : `${count(hitches, 'hitch', 'hitches')}, the longest ${duration(maxMs)}`;
  const reason = `The hitch-time ratio is ${Number(ratio.toPrecision(3))} ms/s, ${ratio <= limit ? 'within' : 'over'} its budget of ${limit} ms/s (${found}).`;
  return { ...verdict('hitch-time ratio', ratio <= limit, reason, [recording]), found: { value: ratio, unit: 'ms/s' } };
}

/** What Instruments records unless its trace says otherwise. */
const usualHangThreshold = 250;

export function judgeHangs(
  { durationsNs, thresholdMs = usualHangThreshold }: NonNullable<Findings['hangs']>,
  { milliseconds: limit, isDefault }: NonNullable<ProfilerSettings['hangLimit']>,
): Verdict {
  const over = durationsNs
    .map((nanoseconds) => nanoseconds / 1e6)
    .filter((milliseconds) => milliseconds > limit)
    .sort((a, b) => b - a);
  const [longest] = over;
  const had = `The app had ${count(over.length, 'hang')} over ${duration(limit)}: ${listed(over.map(duration), 5)}.`;
  if (longest) return { ...fault('hangs', had), found: { value: longest, unit: 'ms' } };
  if (thresholdMs <= limit) return shown('hangs', `The app had no hang over ${duration(limit)}.`, [durationsNs]);
  const what = `shorter hangs. The app had no hang over ${duration(thresholdMs)}. The template records none shorter, so the limit of ${duration(limit)} was not checked.`;
  return undecided('hangs', !isDefault, isDefault ? what : `${what} Raise "limit" to ${duration(thresholdMs)}.`);
}
