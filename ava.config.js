// The simulated Mac is built on Linux's processes, so a Mac tests the real thing instead.
// There the state folder is the account's own, so no test may run `clean --apply`.
const foreign =
  process.platform === 'darwin'
    ? ['**/linux/**', 'simulated-mac/**', 'commands/clean.test.js', 'ci/action.test.js']
    : ['macos/**'];

const isLongest = (file) => file.includes('simulated-mac/slow/selftest');
const isLong = (file) =>
  /(selftest|interaction|toolkits|contract|profilers|whole-app|memory|examples|authoring|linux\/record)\.test/.test(
    file,
  );

// `npm run test:slow` runs the folders named `slow`, and `npm test` all the rest.
const slow = 'test/**/slow/*.test.js';
const all = ['test/**/*.test.js', ...(process.platform === 'linux' ? ['examples/*.test.js'] : [])];
const suites = { quick: [...all, `!${slow}`], slow: [slow] };

export default {
  files: [...(suites[process.env.SUITE] ?? all), ...foreign.map((pattern) => `!test/${pattern}`)],
  // A long file that starts last would run alone.
  sortTestFiles: (a, b) => isLongest(b) - isLongest(a) || isLong(b) - isLong(a) || a.localeCompare(b),
  timeout: '5m',
  workerThreads: false,
  // One more than a small runner has cores, since many tests wait for a deadline.
  concurrency: 3,
};
