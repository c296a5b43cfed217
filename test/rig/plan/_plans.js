import { parsePlan } from '../../../dist/rig/plan/load.js';

export const seeded = { seed: 20_240_229, numRuns: 200 };

const head = `app: { path: notes }
windows:
  main: { title: Notes }
  panel: { has: { role: textfield } }
scenarios:
  search:
`;

/** A plan whose one scenario has these lines, from line 7. */
export const withScenario = (...lines) => head + lines.map((line) => `    ${line}\n`).join('');

/** A plan whose one scenario has these steps, from line 8. */
export const withSteps = (...lines) => withScenario('steps:', ...lines.map((line) => `  ${line}`));

export const parse = (source) => parsePlan(source, 'plan.yaml');
export const firstStep = (...lines) => parse(withSteps(...lines)).scenarios[0].steps[0];
