// A run on the simulated Mac starts a dozen Node processes, so their scripts are bundled as the command is.
import { readdirSync } from 'node:fs';
import { bundle } from '../../ci/bundle.js';
import { inProject } from '../support/sandbox.js';

const scripts = ['wiring.js', ...readdirSync(inProject('test/simulated-mac/tools')).map((file) => `tools/${file}`)];
await bundle(
  scripts.map((file) => inProject(`test/simulated-mac/${file}`)),
  inProject('build/simulated-mac'),
);
