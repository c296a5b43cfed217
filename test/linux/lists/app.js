// Reads a real app through the driver alone, where a plan cannot say what is to be checked.
import { withLaunch } from '../../../bench/launch.js';
import { ifAnswered } from '../../../dist/rig/base/fault.js';
import { parseChord } from '../../../dist/rig/model/keys.js';
import { walkWindow } from '../../../dist/rig/ui/tree.js';
import { eventually } from '../../support/sandbox.js';

export const rowsIn = (nodes, fact = 'showing') => [
  ...new Set(
    nodes.flatMap(({ facts }) => (facts[fact] && /^Row \d+$/.test(facts.name) ? Number(facts.name.slice(4)) : [])),
  ),
];

export const withApp = (program, args, work) =>
  withLaunch(program, { args: args.map(String) }, async ({ driver: { windows, input, accessibility } }) => {
    const front = async () => (await windows.list()).findLast(({ transient }) => !transient);
    const walk = async (outOfSight) => walkWindow(accessibility, await front(), ['role', 'name'], { outOfSight });
    /** The window in front, once it is as wanted. */
    const until = (isWanted) =>
      eventually('the window to follow', async () => {
        const nodes = (await front()) && (await ifAnswered(walk()));
        return nodes && isWanted(nodes) && nodes;
      });
    return work({
      walk,
      until,
      untilRow: (number) => until((nodes) => rowsIn(nodes).includes(number)),
      read: ({ ref }) => accessibility.read(ref, ['showing', 'outOfSight', 'reachable']),
      boundsOf: async ({ ref }) => accessibility.boundsOf(ref, await front()),
      setMeasured: (isMeasured) => accessibility.setMeasured(isMeasured),
      /** Leaves the focus where it is, as in an open menu. */
      post: (key) => input.press(parseChord(key)),
      async press(key) {
        await eventually('the focus', async () => windows.takeFocus(await front()));
        await input.press(parseChord(key));
      },
    });
  });

export const named = (nodes, name) => nodes.findLast(({ facts }) => facts.name === name);
export const alertsIn = (nodes) => nodes.filter(({ facts }) => facts.role.isAlert);
const from = (first, count) => Array.from({ length: count }, (_, offset) => first + offset);

/** Each fixture has room for 5 to 13 rows. A list that recycles its rows may give a remembered one to another. */
export async function assertScrolls(t, app, last, { recycles = false } = {}) {
  const assertInView = (nodes, isAtEnd) => {
    const rows = rowsIn(nodes).toSorted((a, b) => a - b);
    t.deepEqual(rows, from(isAtEnd ? last - rows.length + 1 : 1, rows.length));
    t.true(rows.length >= 5 && rows.length <= 13, rows.join());
  };
  const atTop = await app.untilRow(1);
  assertInView(atTop, false);
  await app.press('End');
  await app.untilRow(last);
  assertInView(await app.walk(), true);
  const facts = await app.read(named(atTop, 'Row 1'));
  if (recycles) t.false(Boolean(facts?.showing && facts.reachable));
  else t.like(facts, { showing: false, outOfSight: true, reachable: true });
}
