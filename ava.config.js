import { availableParallelism } from 'node:os';

// The simulated Mac is built on Linux's processes, so a Mac tests the real thing instead.
// There the state folder is the account's own, so no test may run `clean --apply`.
const foreign =
  process.platform === 'darwin'
    ? ['**/linux/**', 'simulated-mac/**', 'commands/clean.test.js', 'ci/action.test.js']
    : ['macos/**'];

// A long file that starts last would run alone, so the longest go first and the unit tests fill the end.
const order = [
  /slow\/(selftest|compare|senses|quirks|pointer|desk)|linux\/(interaction|acceptance)|whole-app|no-pass-on-trust/,
  /test\/(linux|simulated-mac)\/.*(acceptance|compare|faults|frames|init|interaction|leak|memory|profilers|scripts|steps|toolkits)/,
  /test\/(linux|macos|simulated-mac)\//,
  /./,
];
const rankOf = (file) => order.findIndex((pattern) => pattern.test(file));

// `npm run test:slow` runs the folders named `slow`, and `npm test` all the rest.
const slow = 'test/**/slow/*.test.js';
const all = ['test/**/*.test.js', ...(process.platform === 'linux' ? ['examples/*.test.js'] : [])];
const suites = { quick: [...all, `!${slow}`], slow: [slow] };

// The slow files run large apps, whose steps time out when more share a core.
const filesPerCore = process.env.SUITE === 'slow' ? 2 : 3;

export default {
  files: [...(suites[process.env.SUITE] ?? all), ...foreign.map((pattern) => `!test/${pattern}`)],
  sortTestFiles: (a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b),
  // Without any result. The self-test is one test, and takes over five minutes on a busy host.
  timeout: '15m',
  workerThreads: false,
  // A file that drives an app mostly waits, and keeps about a third of a core busy. A Mac has only one such file.
  concurrency: process.platform === 'darwin' ? 3 : Math.min(filesPerCore * availableParallelism(), 12),
};
