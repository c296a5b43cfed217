import test from 'ava';
import { mayRead } from '../../../dist/rig/checks/misreadings.js';
import { findText } from '../../../dist/rig/checks/text-match.js';
import { parseTextTest } from '../../../dist/rig/model/text.js';
import { lineOf } from '../../support/pixels.js';

const outcomes = (wanted, ...lines) =>
  findText(
    parseTextTest(wanted),
    lines.map((line) => (typeof line === 'string' ? lineOf(line) : line)),
    { cycle: '7' },
  ).map(({ doubt = 'match' }) => doubt);

test('text that was read is matched as "text" matches', (t) => {
  for (const [wanted, read] of [
    ['Score 42', 'Score 42'],
    ['Score 42', 'Your Score 42!'],
    ['Note ${cycle}', 'Note 7'],
    ['/^Score \\d+$/', 'Score 421'],
    ['/score/i', 'Score'],
    ['Save As…', 'Save As...'],
    ['/^Loading…?$/', 'Loading...'],
    ['/Couldn’t/', "Couldn't"],
    ['Total: 3', 'Total： 3'],
  ])
    t.deepEqual(outcomes(wanted, read), ['match'], wanted);
  t.deepEqual(outcomes('row', 'row 1, row 2'), ['match', 'match']);
});

test('other text that was read with confidence is absent', (t) => {
  for (const [wanted, read] of [
    ['Score 42', 'Score 421'],
    ['Score 42', 'Score 41'],
    ['Score 4', 'Score 42'],
    ['1.2', '1.2.3'],
    ['Saved', 'Save'],
    ['Saved', 'Not saved'],
    ['Score 11', 'Score 1'],
    ['/^Score \\d+$/', 'Score 4 of 5'],
    ['OK', '[#]'],
  ])
    t.deepEqual(outcomes(wanted, read), [], `${wanted} in ${read}`);
});

test('what may be the text is neither a match nor absent', (t) => {
  for (const [wanted, read] of [
    ['Score 42', 'Score 4[2]'],
    ['Score 42', 'Score 4[7]'],
    ['Score 42', 'Score 42[1]'],
    ['Score 42', 'Score 42[ ]1'],
    ['Score 42', 'Score42'],
    ['Score 40', 'Score 4O'],
    ['Illegal', 'lllegal'],
    ['/Code O0O1{1}/', 'Code 0o01'],
    ['Added', 'Aded'],
    ['Loading...', 'Loading..'],
    ['/^Score \\d+$/', 'Score 4[O]'],
  ])
    t.deepEqual(outcomes(wanted, read), ['nearly'], `${wanted} in ${read}`);
});

test('a pattern that goes on in the next line is not absent', (t) => {
  const [first, second] = [lineOf('It could not'), lineOf('be saved')];
  const below = { ...second, bounds: { ...second.bounds, y: first.bounds.y + first.bounds.height + 2 } };
  t.deepEqual(outcomes('/could not be saved/', first, below), ['split']);
  t.deepEqual(outcomes('/could be saved/', first, below), []);
});

test('a line that could not be read may be any text that fits into it', (t) => {
  const smudge = { ...lineOf('smudge'), characters: [] };
  t.deepEqual(
    [outcomes('Error', smudge), outcomes('/Err/', smudge), outcomes('Error', '[x][y][z][w]')],
    Array(3).fill(['illegible']),
  );
  t.deepEqual(outcomes('The document could not be saved', smudge), []);
});

test('a text that wraps is not absent', (t) => {
  const lines = [lineOf('It could not'), lineOf('save the', { y: 16 }), lineOf('notes today', { y: 32 })];
  t.deepEqual(outcomes('not save the notes', ...lines), ['split']);
  t.deepEqual(outcomes('not save the file', ...lines), []);
  t.deepEqual(outcomes('not notes', ...lines), []);
});

test('a match has the bounds of its own characters', (t) => {
  const [{ bounds }] = findText({ literal: 'Edit' }, [lineOf('File Edit View', { x: 100, y: 5 })], {});
  t.deepEqual(bounds, { x: 140, y: 5, width: 32, height: 12 });
});

test('another reading of the same line is no change', (t) => {
  t.deepEqual(
    ['Score 40', 'Score4O', 'Score 4[6]', 'Score 41', 'Score 401'].map((read) => mayRead(lineOf(read), 'Score 40')),
    [true, true, true, false, false],
  );
});
