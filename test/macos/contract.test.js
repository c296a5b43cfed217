import { execFileSync } from 'node:child_process';
import { interactionContract } from '../contract/interaction.js';
import { lifeCycleContract } from '../contract/life-cycle.js';
import { pixelsContract } from '../contract/pixels.js';
import { driverContract } from '../contract/suite.js';
import { control, planFor } from '../support/control.js';
import { sandbox } from '../support/sandbox.js';

// The tests never authorize themselves: they pass on the runner's variables, or the owner's APPRIG_TEST_FLAGS.
const { GITHUB_ACTIONS, RUNNER_ENVIRONMENT, APPRIG_TEST_FLAGS = '' } = process.env;
const flags = APPRIG_TEST_FLAGS.split(' ').filter(Boolean);

function open(t) {
  const box = sandbox(t);
  const env = { GITHUB_ACTIONS, RUNNER_ENVIRONMENT };
  const run = (plan, args = flags) => box.run(plan, args, { env });
  const running = () =>
    execFileSync('ps', ['-xo', 'command'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.startsWith(control));
  return {
    ...box,
    app: control,
    command: (args) => box.command(args, { env }),
    run,
    runPlan: (settings) => run(planFor(settings)),
    leftovers: () => [...running(), ...box.filesIn('tmp')],
  };
}

for (const part of Object.values(driverContract)) part(open, flags);
pixelsContract(open);
interactionContract(open);
lifeCycleContract(open, flags);
