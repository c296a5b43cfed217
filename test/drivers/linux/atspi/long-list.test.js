import test from 'ava';
import fc from 'fast-check';
import { indicesOf, spanInView } from '../../../../dist/drivers/linux/atspi/long-list.js';

const viewHeight = 200;

/** A height of 0 is a hidden row. Without `hasBoxes`, a row that is not in view tells only that, as in GTK 3. */
function listOf(heights, fraction, { hasBoxes, mayFilter = false }) {
  let length = 0;
  const boxes = heights.map((height) => {
    length += height;
    return { x: 0, y: length - height, width: 100, height };
  });
  const y = Math.floor(fraction * Math.max(length - viewHeight, 0));
  const view = { x: 0, y, width: 100, height: Math.min(viewHeight, length) };
  const isIn = (box) => box.height > 0 && box.y + box.height > y && box.y < y + view.height;
  const list = { count: heights.length, columns: 1, view, mayFilter, asked: 0 };
  list.placeOf = async (index) => {
    list.asked += 1;
    if (boxes[index].height === 0) return mayFilter ? 'outOfSight' : 'hidden';
    return hasBoxes || isIn(boxes[index]) ? boxes[index] : 'outOfSight';
  };
  list.guesses = async function* () {
    for (let index = 0; index < (hasBoxes ? 1 : heights.length); index += 3) yield index;
  };
  return { list, inView: boxes.flatMap((box, index) => (isIn(box) ? index : [])) };
}

const runs = fc.array(fc.tuple(fc.constantFrom(0, 0, 15, 20, 90, 300), fc.integer({ min: 1, max: 200 })), {
  minLength: 1,
});
const kinds = fc.constantFrom({ hasBoxes: true }, { hasBoxes: false }, { hasBoxes: false, mayFilter: true });

test('a search finds each row that is in view, or says that it cannot tell', async (t) => {
  const property = fc.asyncProperty(runs, fc.nat(1000), kinds, async (groups, thousandths, kind) => {
    const heights = groups.flatMap(([height, count]) => Array(count).fill(height));
    const { list, inView } = listOf(heights, thousandths / 1000, kind);
    const span = await spanInView(list);
    const found = span && indicesOf(span).filter((index) => heights[index] > 0);
    return !found || found.join() === inView.join();
  });
  await t.notThrowsAsync(fc.assert(property, { seed: 12, numRuns: 2000 }));
});

test('it asks about few of a million rows', async (t) => {
  const { list, inView } = listOf(Array(1_000_000).fill(20), 0.3, { hasBoxes: true });
  t.deepEqual(indicesOf(await spanInView(list)), inView);
  t.true(list.asked < 60);
});
