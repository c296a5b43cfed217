import { quote } from '../base/words.js';
import { hasCycles, type Scenario } from '../model/plan.js';
import type { LineOf, Problem } from '../schema/problems.js';

/** Refuses the keys that would do nothing in a scenario that has no app, or no steps. */
export function launchProblems(scenario: Scenario, lineOf: LineOf): Problem[] {
  const { name, writtenName, hasApp, launches, home, memory, profilers, marks, load } = scenario;
  const refuse = (keys: Record<string, unknown>, why: string): Problem[] =>
    Object.keys(keys)
      .filter((key) => keys[key])
      .map((key) => ({ line: lineOf(['scenarios', writtenName, key]), message: `${quote(key)} ${why}` }));
  if (!hasApp) {
    const message = `${quote(name)} only runs commands, so no app is launched to sample or profile. Add "launch: true".`;
    const why = `needs an app, and ${quote(name)} only runs commands. Add "launch: true", or repeat them with "cycles".`;
    const ofTools = memory || profilers.length > 0 ? [{ line: scenario.line, message }] : [];
    return [...ofTools, ...refuse({ launches: launches > 1, home: home === 'kept' }, why)];
  }
  if (hasCycles(scenario)) return [];
  return refuse(
    { memory, profilers: profilers.length > 0, marks: marks.length > 0, load },
    `applies to the cycles that follow a launch, and ${quote(name)} has no "steps".`,
  );
}
