import test from 'ava';
import { parse, withScenario, withSteps } from './_plans.js';

const step = 'steps: [{ expect: { window: main } }]';
const marked = (kind, budget) =>
  withScenario(step, `marks: { m: { kind: ${kind}, boundary: b } }`, `budgets: { m: ${budget} }`);

for (const [source, message] of [
  [withScenario(step, 'variants: {}'), /:8: "variants" names none/],
  [withScenario(step, 'variants: { a: { args: ["${vars.x}"] } }'), /Unknown variable "vars.x"/],
  [withScenario(step, 'load: ./make noise'), /Write a command as a list/],
  [withScenario(step, 'marks: { cycle: { kind: gauge, boundary: b } }'), /already a measure called "cycle"/],
  [marked('duration', '{ p50: 5 }'), /like 200ms/],
  [marked('gauge', '{ minRate: 5/s }'), /goes with a counter/],
  [withScenario('memory: true', 'steps: [{ run: ls }]'), /Add "launch: true"/],
  [withSteps('- press: A', '- run: ls'), /:8: Nothing shows that this "press" arrived/],
  [withSteps('- press: A', '- write: { path: a, text: b }'), /:8: Nothing shows/],
  [withScenario(step, 'appearance: drak'), /Did you mean "dark"/],
  [withSteps('- write: { path: a/../../b, text: x }'), /must lead to a file in the fresh home/],
  [withSteps('- write: { path: /etc/x, text: x }'), /fresh home/],
  [withSteps('- write: { path: a }'), /either "text" or "from"/],
  [withSteps('- write: { path: a, text: x, count: 2 }'), /needs \$\{index\}/],
  [withSteps('- write: { path: "${index}", text: x }'), /has a "count"/],
  [withSteps('- write: { path: a, text: x, modified: 2026-02-30 }'), /is not a time/],
  [withSteps('- expect: { absent: true }'), /checks nothing/],
  [withSteps('- expect: { role: button, count: { min: 0 } }'), /checks nothing/],
  [withSteps('- expect: { file: a, role: button }'), /"file" goes only with/],
  [withSteps('- expect: { text: "${manifest.x}" }'), /identity.manifest/],
  [withSteps('- expect: { text: "${app.verison}" }'), /Did you mean "app.version"/],
  [withSteps('- { screenshot: a, baseline: { tolerance: 0.5 } }'), /not a percentage/],
  [withSteps('- { screenshot: a, opens: panel }'), /"opens" goes with/],
  [withSteps('- audit: mian'), /Did you mean "main"/],
  ['windows: { any: {} }\nscenarios: { a: { steps: [{ run: ls }] } }', /a crash alert too/],
]) {
  test(`${source.trim().split('\n').slice(-2).join(' ')} is refused with ${message}`, (t) => {
    t.throws(() => parse(source), { message });
  });
}

test('a variant adds to its scenario, and can narrow its platforms', (t) => {
  const [a, b] = parse(
    withScenario(
      step,
      'args: [x]',
      'appearance: light',
      'variants:',
      '  a:',
      '  b: { args: [y], appearance: High contrast, platform: macos }',
    ),
  ).scenarios;
  t.like(a, { name: 'search/a', args: ['x'], appearance: 'light', platform: undefined });
  t.like(b, { name: 'search/b', args: ['x', 'y'], appearance: 'high-contrast', platform: ['macos'] });
});
