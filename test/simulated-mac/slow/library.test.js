import { libraryContract } from '../../contract/library.js';
import { inProject } from '../../support/sandbox.js';
import { simulatedMac } from '../mac.js';

const built = (file) => JSON.stringify(inProject(`dist/${file}.js`));

libraryContract(
  (t) => {
    const mac = simulatedMac(t);
    const importOfLaunch = [
      `import { openSession } from ${built('commands/launch')};`,
      `import { sessionStart } from ${built('commands/launch-options')};`,
      `const launch = (app, options) => openSession('session.cjs', sessionStart(app, options, new Error().stack)).then(({ session }) => session);`,
    ].join(' ');
    return { ...mac, importOfLaunch };
  },
  ['--disposable'],
);
