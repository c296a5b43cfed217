import test from 'ava';
import { mayLack } from '../../../dist/drivers/macos/native/tolerance.js';

for (const [attribute, ...roles] of [
  ['Value', 'AXWindow', 'AXStandardWindow'],
  ['Value', 'AXGroup'],
  ['Value', 'AXButton'],
  ['Title', 'AXScrollArea'],
  ['Enabled', 'AXWindow'],
  ['Focused', 'AXImage'],
  ['Selected', 'AXStaticText'],
]) {
  test(`${roles} may fail to give its ${attribute}`, (t) => t.true(mayLack(attribute, () => roles)));
}

for (const [attribute, ...roles] of [
  ['Value', 'AXStaticText'],
  ['Value', 'AXTextField', 'AXSearchField'],
  ['Value', 'AXCheckBox'],
  ['Value', 'AXButton', 'AXSwitch'],
  ['Title', 'AXButton'],
  ['Title', 'AXWindow'],
  ['Enabled', 'AXMenuItem'],
  ['Focused', 'AXTextField'],
  ['Selected', 'AXRow'],
  ['Children', 'AXCell'],
  ['Position', 'AXGroup'],
]) {
  test(`${roles} must give its ${attribute}`, (t) => t.false(mayLack(attribute, () => roles)));
}

test('the app is not asked for a role that would decide nothing', (t) => {
  const roles = () => t.fail('The role was asked for.');
  t.deepEqual([mayLack('Description', roles), mayLack('Subrole', roles), mayLack('Role', roles)], [true, true, false]);
});
