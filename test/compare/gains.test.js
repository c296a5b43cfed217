import test from 'ava';
import { functionGains } from '../../dist/rig/compare/gains.js';
import { parseFolded } from '../../dist/rig/model/stacks.js';

test('the functions that gained most in a cycle come first, and those that lost are left out', (t) => {
  const before = parseFolded('main;draw 300\nmain;old one 500\nmain;draw 100\n');
  const after = parseFolded('main;draw 500\nmain;draw;hot 900\nmain;old one 100\n');
  t.deepEqual(functionGains({ before, after }, 10), [
    { name: 'hot', before: 0, after: 90 },
    { name: 'draw', before: 40, after: 50 },
  ]);
});
