import test from 'ava';
import fc from 'fast-check';
import { elementMatches } from '../../../dist/rig/ui/match.js';
import { inFlow, selectorsAmong } from '../../../dist/rig/ui/selector-text.js';
import { firstStep, seeded } from '../plan/_plans.js';

const name = fc.array(
  fc.constantFrom(
    '/',
    '/i',
    '${cycle}',
    '$',
    '"',
    "'",
    ': ',
    ' #1',
    ',',
    '}',
    '\n',
    '\\',
    'é',
    'e\u0301',
    '\u200e',
    '\u00a0',
    '😀',
    'x'.repeat(79),
  ),
  { maxLength: 4 },
);

test('a selector that is written for an element matches it alone, whatever the names', (t) => {
  const property = fc.property(fc.array(name, { minLength: 1, maxLength: 4 }), (names) => {
    const nodes = names.map((parts) => ({
      facts: { showing: true, role: { portable: 'button', native: 'b' }, name: parts.join(''), id: '' },
    }));
    for (const node of nodes) {
      const element = firstStep(`- expect: ${inFlow(selectorsAmong(nodes)(node))}`).action.written.expect;
      const matches = nodes.filter(({ facts }) => elementMatches(element, facts, {}));
      t.true(element.nth ? matches[element.nth - 1] === node : matches.length === 1 && matches[0] === node);
    }
  });
  fc.assert(property, seeded);
});
