import test from 'ava';
import { Unanswered } from '../../../dist/rig/base/fault.js';
import { Gone } from '../../../dist/rig/ports/accessibility.js';
import { walk } from '../../../dist/rig/ui/tree.js';

/** `tree` gives each element's children. `before` runs ahead of each answer, and may change it. */
function appWith(tree, before = () => {}) {
  const asked = [];
  const ask = (question, ref) => {
    asked.push(ref);
    before(question, ref);
    return tree[ref];
  };
  return {
    asked,
    read: async (ref) => ask('read', ref) && { showing: !/^(far|shut)/.test(ref), outOfSight: ref.startsWith('far') },
    childrenOf: async (ref) => ask('list', ref) ?? Promise.reject(new Gone()),
    isPartial: async () => false,
  };
}

const refsUnder = async (app, options) => (await walk(app, 'root', [], options)).map(({ ref }) => ref);
const leaves = (prefix, count) => Object.fromEntries(Array.from({ length: count }, (_, index) => [prefix + index, []]));

for (const moment of ['read old', 'list old', 'read moved']) {
  test(`a container that is replaced just before "${moment}" is walked in its new form`, async (t) => {
    const tree = { root: ['old'], old: ['moved', 'dropped'], moved: [], dropped: [] };
    const app = appWith(tree, (question, ref) => {
      if (`${question} ${ref}` === moment)
        Object.assign(tree, { root: ['new'], new: ['moved'], old: undefined, dropped: undefined });
    });
    t.deepEqual(await refsUnder(app), ['root', 'new', 'moved']);
  });
}

test('a container whose child is replaced each time gives no answer', async (t) => {
  const tree = { root: ['0'] };
  const app = appWith(tree, (question, ref) => {
    if (question === 'read' && ref !== 'root') tree.root = [`${ref}0`];
  });
  await t.throwsAsync(refsUnder(app), { instanceOf: Unanswered });
});

test('a child that is gone and stays listed is left out', async (t) => {
  t.deepEqual(await refsUnder(appWith({ root: ['dead', 'alive'], alive: [] })), ['root', 'alive']);
});

test('what is out of sight is walked only when wanted, and what is hidden never', async (t) => {
  const far = leaves('far', 3000);
  const app = appWith({ root: ['shut', ...Object.keys(far)], shut: [], ...far });
  const counts = [];
  for (const outOfSight of [undefined, 'nearby', 'all']) counts.push((await refsUnder(app, { outOfSight })).length);
  t.deepEqual(counts, [1, 1001, 3001]);
});

test('a list that would end over the limit is refused after its first rows', async (t) => {
  const rows = Object.keys(leaves('row', 30_000));
  const cells = Object.fromEntries(
    rows.map((row) => [row, [`${row} cell`]]).concat(rows.map((row) => [`${row} cell`, []])),
  );
  const app = appWith({ root: rows, ...cells });
  t.like(await t.throwsAsync(refsUnder(app, { outOfSight: 'all' })), { status: 'blocked' });
  t.true(app.asked.length < 1000);
});

test('an aborted walk asks nothing more', async (t) => {
  const [rows, controller] = [leaves('row', 500), new AbortController()];
  const app = appWith(
    { root: Object.keys(rows), ...rows },
    (_, ref) => ref === 'row5' && controller.abort(new Error('Late')),
  );
  await t.throwsAsync(refsUnder(app, { signal: controller.signal }), { message: 'Late' });
  t.is(app.asked.at(-1), 'row5');
});
