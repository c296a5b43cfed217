import test from 'ava';
import { joinWindow, sameFrame, sameSize, sameTitle } from '../../../dist/rig/model/join.js';

const at = (title, x, width = 300) => ({ title, bounds: { x, y: 0, width, height: 200 } });
const window = at('A', 0);

// The app's other windows on screen, its accessibility windows, and the index of the right one.
for (const [title, others, accessible, expected] of [
  ['by frame, a pixel off', [at('A', 50)], [at('', 50), at('', 1, 301)], 1],
  ['by title when frames tie', [at('B', 0)], [at('B', 0), at('A', 0)], 1],
  ['by size when positions are unknown', [], [at('', 900), at('', 900, 100)], 0],
  ['by the first test that decides', [], [at('A', 70), at('B', 0)], 1],
  ['not with twins in the tree', [], [at('A', 0), at('A', 0)], 'ambiguous'],
  ['not with twins on screen', [at('A', 0)], [at('A', 0)], 'ambiguous'],
  ['not two pixels off', [], [at('B', 0, 302)], undefined],
  ['not with an empty tree', [], [], undefined],
]) {
  test(`joins ${title}`, (t) => {
    const joined = joinWindow(window, [window, ...others], accessible, [sameFrame, sameTitle, sameSize]);
    t.is(joined, typeof expected === 'number' ? accessible[expected] : expected);
  });
}
