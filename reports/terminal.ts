import { styleText } from 'node:util';
import type { ComparisonReporter } from '../rig/model/comparison.js';
import type { Reporter } from '../rig/model/result.js';
import type { PassRecord } from '../rig/model/scenarios-file.js';
import { comparisonLines } from './comparison-text.js';
import { describePass, Progress } from './progress.js';
import { closingLines, type Paint, scenarioLines } from './text.js';

export const painterFor =
  (stream: NodeJS.WriteStream): Paint =>
  (style, text) =>
    stream.isTTY && stream.hasColors() ? styleText(style, text) : text;

const asText = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');

/** Shows progress, and each scenario's summary as it ends. The verdict is the command's to say. */
export function terminalReporter(live: NodeJS.WriteStream, summary: NodeJS.WriteStream, folder: string): Reporter {
  const progress = new Progress(live);
  const paint = painterFor(summary);
  const running = new Map<string, PassRecord>();
  const describe = (): string[] => [...running].map(([scenario, pass]) => describePass(scenario, pass));
  return (event, current) => {
    if (event.type === 'pass-started') {
      running.set(event.scenario, event.pass);
      progress.show(describe, describePass(event.scenario, event.pass));
    }
    if (event.type === 'pass-finished') running.delete(event.scenario);
    if (event.type !== 'scenario-finished' && event.type !== 'run-finished') return;
    progress.clear();
    const result = current();
    const finished =
      event.type === 'scenario-finished' && result.scenarios.scenarios.find(({ name }) => name === event.scenario.name);
    const lines = finished ? scenarioLines(finished, result, folder, paint) : closingLines(result, folder, paint);
    summary.write(asText(lines));
    if (running.size > 0) progress.show(describe);
  };
}

export function comparisonTerminalReporter(
  live: NodeJS.WriteStream,
  summary: NodeJS.WriteStream,
  folder: string,
): ComparisonReporter {
  const progress = new Progress(live);
  return (event, current) => {
    if (event.type === 'launch-started') {
      const { pair, build, scenario, pass } = event;
      const describe = (): string => `pair ${pair}, ${build}: ${describePass(scenario, pass)}`;
      progress.show(() => [describe()], pair > 1 ? undefined : describe());
    }
    if (event.type !== 'comparison-finished') return;
    progress.clear();
    summary.write(asText(comparisonLines(current(), folder, painterFor(summary))));
  };
}
