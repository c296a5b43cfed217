import { control, planFor } from './control.js';
import { inProject } from './sandbox.js';

/** Each command that starts processes, as its arguments. */
export function commandsIn(box) {
  const plan = box.write('plan.yaml', planFor({}));
  const identity = { commands: [{ run: ['/bin/echo', '1'], match: '/(?<version>\\d)/' }] };
  const asking = { app: { path: control }, identity, scenarios: { a: { steps: [{ idle: '1ms' }] } } };
  return {
    run: ['run', plan],
    compare: ['compare', plan, '--before', control, '--after', control],
    init: ['init', control],
    inspect: ['inspect', control],
    verify: ['verify', box.write('asking.json', JSON.stringify(asking))],
    doctor: ['doctor'],
    selftest: ['selftest', '--only', 'input'],
  };
}

/** The real command, with a watchdog that runs `prelude` before its own code. */
export function withWatchdog(box, prelude) {
  const watchdog = box.write('watchdog.mjs', `${prelude};\nawait import('${inProject('dist/bin/watchdog.js')}');`);
  return box.write(
    'cli.mjs',
    `import { main } from '${inProject('dist/commands/program.js')}';
     import { wireThisPlatform } from '${inProject('dist/commands/wiring.js')}';
     main(process.argv, async () => ({ ...(await wireThisPlatform()), watchdog: '${watchdog}' }));`,
  );
}
