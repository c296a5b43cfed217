import { type Call, callGraphOf, placeOf } from './call-graph.js';
import { openReport } from './report.js';

export interface SampleReport {
  pid: number;
  /** A count, not milliseconds. */
  mainThreadSamples: number;
  /** The main thread's, leaf first. */
  heaviestStack: string[];
}

function functionName({ label }: Call): string {
  const { name, binary } = placeOf(label);
  return name === '???' && binary ? `??? (in ${binary})` : name;
}

/** A function is listed once for each place in it that makes a call, and those add up. */
function heaviest(calls: readonly Call[]): Call | undefined {
  const byName = new Map<string, Call>();
  for (const call of calls) {
    const { count = 0, callees = [] } = byName.get(functionName(call)) ?? {};
    byName.set(functionName(call), { ...call, count: count + call.count, callees: [...callees, ...call.callees] });
  }
  return [...byName.values()].sort((a, b) => b.count - a.count)[0];
}

const threadId = ({ label }: Call): string | undefined => /^Thread_\w+/.exec(label)?.[0];

export function parseSample(output: string): SampleReport {
  const report = openReport(output, 'sample');
  const { text, pid, lacks } = report;
  const threads = callGraphOf(report);
  const main =
    threads.find(({ label }) => /com\.apple\.main-thread|Main Thread/.test(label)) ??
    // Only the main thread begins in dyld.
    threads.find(({ callees }) => callees.some(({ label }) => /^start {2}\(in (?:lib)?dyld/.test(label)));
  if (main === undefined || main.count === 0) throw lacks('samples of the main thread');
  // A thread that served several queues may be listed once for each.
  const entries = threads.filter(
    (thread) => thread === main || (threadId(main) && threadId(thread) === threadId(main)),
  );

  const stack: string[] = [];
  let call = heaviest(entries.flatMap(({ callees }) => callees));
  for (; call !== undefined; call = heaviest(call.callees)) stack.push(functionName(call));
  return {
    pid: pid(/^Analysis of sampling .*\(pid (\d+)\)/m.exec(text)?.[1]),
    mainThreadSamples: entries.reduce((sum, { count }) => sum + count, 0),
    heaviestStack: stack.reverse(),
  };
}
