import { leftovers, planFor } from '../support/control.js';

/** Finding where a leak is allocated takes one more launch, and has its own tests. Here heaptrack lacks its libraries. */
export function memoryPass(box, { limits = 'true', count = 100, ...settings }, options) {
  box.write('bin/heaptrack', '', 0o755);
  const env = { PATH: `${box.path('bin')}:${box.env.PATH}` };
  const plan = planFor({ count, scenario: ['warmup: 10', `memory: ${limits}`], ...settings });
  return box.run(plan, ['--pass', 'memory'], { ...options, env });
}

const failures = ({ checks }) =>
  Object.fromEntries(checks.filter(({ status }) => status !== 'passed').map(({ name, reason }) => [name, reason]));

/** The passes run at once, since each spends most of its time waiting. */
export async function assertGrowthIsNamed(t, box, path, options) {
  const limits = '{ heapPerCycle: 128B }';
  const [clean, small, several] = await Promise.all([
    memoryPass(box, { path, limits }, options),
    memoryPass(box, { path, args: ['--leak-heap=256'], limits }, options),
    memoryPass(box, { path, args: ['--leak-heap', '--leak-descriptors', '--leak-threads'] }, options),
  ]);
  t.is(clean.code, 0, clean.text);

  const { perCycle, samples } = small.metrics.growth.find(({ name }) => name === 'heapBytes');
  t.deepEqual(Object.keys(failures(small)), ['heap growth']);
  t.regex(failures(small)['heap growth'], /What grew, a cycle: blocks of 264 B/);
  t.true(Math.abs(perCycle / 256 - 1) <= 0.15, `measured as ${perCycle}`);
  t.deepEqual([samples.length, samples[0].cycle], [100, 11]);

  const large = failures(several);
  t.regex(large['heap growth'], /over its limit of 1 KiB\.\nWhat grew, a cycle: blocks of 12296 B: \+1 /);
  t.regex(large['total heap growth'], /over its limit of 5%/);
  t.regex(large['descriptor growth'], /by 1 a cycle/);
  t.regex(large['thread growth'], /keep growing by 1 a cycle/);
  t.deepEqual(leftovers(box), []);
}
