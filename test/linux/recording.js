import { parse } from 'yaml';
import { leftovers } from '../support/control.js';
import { people } from '../support/people.js';
import { record } from '../support/person.js';
import { sandbox } from '../support/sandbox.js';

export const stepsIn = (text) => parse(text).scenarios.recorded.steps;

/** Records a person, and holds the plan and its replay to what they did. */
export async function recordAndReplay(t, name) {
  const box = sandbox(t);
  const recording = await record(t, box, people[name]);
  t.deepEqual(stepsIn(recording.written()), people[name].steps);
  t.like(recording, { code: 0, status: 'passed', replay: { status: 'passed' } }, recording.stderr);
  t.deepEqual(leftovers(box), []);
  return { box, ...recording };
}

/** The step at which a recording fails when the app has each of these faults. */
export async function failingSteps(box, text, flags) {
  const plan = parse(text);
  const steps = plan.scenarios.recorded.steps.map((step) => ({ ...step, timeout: '2s' }));
  const failures = {};
  for (const flag of flags) {
    const faulty = { ...plan, scenarios: { recorded: { args: [flag], steps } } };
    const { code, problem } = await box.run(JSON.stringify(faulty, undefined, 2));
    failures[flag] = code === 1 && Number(problem.place.step);
  }
  return failures;
}
