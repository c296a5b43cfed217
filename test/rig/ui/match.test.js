import test from 'ava';
import { elementMatches, factsFor, outlineMatches } from '../../../dist/rig/ui/match.js';

const is = (literal) => ({ literal });
const field = {
  role: { portable: 'textfield', native: 'text' },
  name: 'Search notes',
  id: 'query',
  value: 'audit 12',
  showing: true,
  focused: true,
  editable: true,
};

for (const [selector, expected, changes] of [
  [{ role: 'TextField' }, true],
  [{ role: 'text' }, false],
  [{ role: 'AXTextField' }, true, { role: { portable: 'textfield', native: 'AXTextField' } }],
  [{ role: 'statusbar' }, true, { role: { native: 'status bar' } }],
  [{ role: 'Status Bar' }, true, { role: { native: 'statusbar' } }],
  [{ role: 'textfield' }, false, { showing: false }],
  [{ name: is('Search notes'), id: is('query') }, true],
  [{ name: is('Search') }, false],
  [{ name: is('Undo') }, true, { name: 'Undo    ' }],
  [{ name: is('Undo    ') }, true, { name: 'Undo    ' }],
  [{ enabled: false }, true, { enabled: false }],
  [{ checked: false }, true, { checked: false }],
  [{ checked: false }, false, { checked: 'mixed' }],
  [{ checked: false }, false, { checked: undefined }],
  [{ selected: true, expanded: false }, false, { selected: true }],
  [{ name: { pattern: '^Search', flags: '' } }, true],
  [{ id: is('quer') }, false],
  [{ text: is('Search') }, true],
  [{ text: is('${cycle}') }, true],
  [{ text: is('audit 1') }, false],
  [{ value: is('audit ${cycle}') }, true],
  [{ value: is('') }, false],
  [{ value: is('') }, true, { value: '' }],
  [{ focused: true, editable: true }, true],
  [{ focused: false }, false],
  [{ role: 'textfield', editable: false }, false],
]) {
  test(`${JSON.stringify(selector)} on ${JSON.stringify(changes ?? 'a field')}`, (t) => {
    // Only the facts that the rig would ask the app for.
    const facts = Object.fromEntries(factsFor(selector).map((fact) => [fact, { ...field, ...changes }[fact]]));
    t.is(elementMatches(selector, facts, { cycle: '12' }), expected);
  });
}

test('a window matches by its whole title and inclusive size ranges, and a menu never does', (t) => {
  const window = { title: 'My Notes', bounds: { x: 0, y: 0, width: 300, height: 200 }, transient: false };
  t.true(outlineMatches({ title: is('My Notes'), width: { min: 300 }, height: { max: 200 } }, window, {}));
  t.false(outlineMatches({ title: is('Notes') }, window, {}));
  t.false(outlineMatches({ width: { min: 301 } }, window, {}));
  t.false(outlineMatches({ height: { max: 199 } }, window, {}));
  t.false(outlineMatches({}, { ...window, transient: true }, {}));
});
