import test from 'ava';
import { controlPlan } from '../support/control.js';
import { assertPassesAtAnySpeed } from '../support/speed.js';
import { acceptanceContract } from './acceptance.js';
import { authoringContract } from './authoring.js';
import { faultsContract } from './faults.js';
import { framesContract } from './frames.js';
import { healthContract } from './health.js';
import { listsContract } from './lists.js';
import { helpersContract } from './processes.js';
import { stepsContract } from './steps.js';
import { workloadsContract } from './workloads.js';

function demoContract(open, flags) {
  test.serial('the demo passes 100 verified cycles of each kind, and leaves nothing', async (t) => {
    const box = open(t);
    const run = await box.run(controlPlan, ['--app', box.app, '--pass', 'timing', ...flags]);
    assertPassesAtAnySpeed(t, run);
    t.deepEqual(
      run.result.scenarios.slice(0, 3).map(({ passes }) => passes[0].cycles.completed),
      [100, 100, 3],
    );
    t.deepEqual(box.leftovers(), []);
  });
}

/**
 * What every driver must do, shown through the real CLI on the control app. A test file runs one part or all.
 * `open` gives a sandbox with `app`, `run`, `runPlan` and `leftovers`; `flags` go to its runs.
 */
export const driverContract = {
  demo: demoContract,
  steps: stepsContract,
  workloads(open) {
    listsContract(open);
    workloadsContract(open);
  },
  faults(open) {
    faultsContract(open);
    healthContract(open);
    helpersContract(open);
  },
  frames: framesContract,
  authoring: authoringContract,
  acceptance: acceptanceContract,
};
