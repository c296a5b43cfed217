import test from 'ava';
import { treeDifferences } from '../../../dist/rig/selftest/tree-differences.js';

const ours = (portable, name, more) => ({ role: { portable, native: 'x' }, name, value: '', enabled: true, ...more });
const box = (y, height = 20) => ({ x: 0, y, width: 100, height });
const theirs = (role, name, more) => ({
  role,
  name,
  value: '',
  visible: true,
  focused: false,
  enabled: true,
  bounds: box(0),
  parent: 0,
  ...more,
});
const compare = (our, their) =>
  treeDifferences(
    [{ elements: [ours('window', 'Notes'), ...our] }],
    [{ elements: [theirs('window', 'Notes', { bounds: box(0, 100), parent: undefined }), ...their] }],
  );

test('groups, hidden elements and the readers’ own words are no differences', (t) => {
  const our = [ours('group', ''), ours('menu', 'View'), ours('text', '', { value: 'Ready' })];
  const their = [
    theirs('group', '', { visible: false }),
    theirs('button', 'In a hidden group', { parent: 1 }),
    theirs('table_cell', 'Scrolled away', { bounds: box(500) }),
    theirs('menu_item', 'View'),
    theirs('static_text', 'Ready'),
  ];
  t.deepEqual(compare(our, their), []);
});

test('what a selector would find differently is named, once', (t) => {
  const our = [
    ours('textfield', 'Search', { value: 'a', focused: true }),
    ours('link', 'Help'),
    ours('button', 'Hidden'),
    ours('checkbox', ''),
    ours('text', 'Ours'),
  ];
  const their = [
    theirs('text_field', 'Search', { value: 'ab' }),
    theirs('button', 'Help', { enabled: false }),
    theirs('button', 'Hidden', { visible: false }),
    theirs('check_box', 'Bold'),
    theirs('image', ''),
    theirs('image', ''),
  ];
  t.deepEqual(compare(our, their), [
    'textfield "Search": value is "a" for apprig, and "ab" for xa11y.',
    'textfield "Search": focused is true for apprig, and false for xa11y.',
    'link "Help": role is link for apprig, and button for xa11y.',
    'link "Help": enabled is true for apprig, and false for xa11y.',
    'button "Hidden": showing is true for apprig, and false for xa11y.',
    'unnamed checkbox: name is "" for apprig, and "Bold" for xa11y.',
    'Only apprig has text "Ours".',
    'Only xa11y has unnamed image. (2 times)',
  ]);
});
