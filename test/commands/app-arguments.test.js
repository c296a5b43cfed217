import test from 'ava';
import { argumentsForPlan } from '../../dist/commands/app-arguments.js';
import { sandbox } from '../support/sandbox.js';

test('an argument that names a file here still names it from the fresh home', (t) => {
  const box = sandbox(t);
  box.write('docs/a.pdf', '');
  box.write('${b}.txt', '');
  process.chdir(box.root);
  const typed = ['docs/a.pdf', '${b}.txt', './docs', 'docs', 'missing.txt', '--open', ''];
  const others = ['docs', 'missing.txt', '--open', ''];
  t.deepEqual(argumentsForPlan(typed, '.'), [
    '${plan.dir}/docs/a.pdf',
    '${plan.dir}/$${b}.txt',
    '${plan.dir}/docs',
    ...others,
  ]);
  t.deepEqual(argumentsForPlan(['docs/a.pdf'], 'plans'), [box.path('docs/a.pdf')]);
  t.deepEqual(argumentsForPlan(['docs/a.pdf']), [box.path('docs/a.pdf')]);
});
