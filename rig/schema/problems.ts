import { InvalidInput } from '../base/fault.js';
import type { Path } from '../model/plan.js';

export type LineOf = (path: Path) => number;

export interface Problem {
  line: number;
  message: string;
}

const mostProblemsShown = 20;
const mostProblemsRead = 100;

/** Finding the nearest name is slow among thousands, so a message is worded only if it is shown. */
export const lazyProblem = (line: number, word: () => string): Problem => ({
  line,
  get message() {
    return word();
  },
});

export class InvalidPlan extends InvalidInput {
  readonly problems: Problem[];

  constructor(
    readonly file: string,
    problems: readonly Problem[],
  ) {
    // An anchor that is used twice would report its mistake twice.
    const shown = new Map<string, Problem>();
    let read = 0;
    for (const { line, message } of problems.toSorted((a, b) => a.line - b.line).slice(0, mostProblemsRead)) {
      if (shown.size === mostProblemsShown) break;
      shown.set(`${file}:${line}: ${message}`, { line, message });
      read += 1;
    }
    super([...shown.keys(), ...(read < problems.length ? ['… and more.'] : [])].join('\n'));
    this.problems = [...shown.values()];
  }
}
