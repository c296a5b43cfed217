import test from 'ava';
import { planOf } from '../../../dist/rig/plan/load.js';
import { needsHostAlone } from '../../../dist/rig/run/schedule.js';

const open = { press: 'Mod+F', shows: { name: 'Search' } };
const steps = [open, { press: 'Escape', hides: { name: 'Search' } }];

for (const [what, written, pass, isAlone] of [
  ['plain steps', { steps }, 'timing', false],
  ['an idle step', { steps: [{ idle: '1s' }] }, 'timing', false],
  ['an idle step with a measure', { steps: [{ idle: '1s', measure: 'idle' }] }, 'timing', true],
  ['a measure in the setup', { setup: [{ ...open, measure: 'open' }], steps }, 'timing', true],
  ['a measure in a repeat', { steps: [{ repeat: 2, steps: [{ ...open, measure: 'open' }] }] }, 'timing', true],
  ['a budget', { steps, budgets: { cycle: { max: '1s' } } }, 'timing', true],
  ['launches', { steps, launches: 2 }, 'timing', true],
  ['a single launch without steps', { launches: 1 }, 'timing', true],
  ['the memory pass beside a budget', { steps, budgets: { cycle: { max: '1s' } } }, 'memory', false],
  ['a profiler', { steps }, 'cpu', true],
  ['a script', { steps: async () => {} }, 'timing', true],
  ["a script's memory pass", { steps: async () => {} }, 'memory', true],
])
  test(`${what} ${isAlone ? 'has the host to itself' : 'may share the host'}`, (t) => {
    const [scenario] = planOf({ app: { path: 'app' }, scenarios: { one: written } }).scenarios;
    t.is(needsHostAlone(scenario, pass), isAlone);
  });
