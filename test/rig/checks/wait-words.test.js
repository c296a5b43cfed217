import test from 'ava';
import { asksToWait, mayAskToWait } from '../../../dist/rig/checks/wait-words.js';

const cases = [
  [['Loading', 'Searching…', 'Connecting to server...', 'Checking for updates… 40%', 'Please wait'], true, true],
  [['Loading books (0 of 120)', 'Just a moment, we are getting your library ready'], true, true],
  [['Loading dock', 'Wird geladen…', 'Meeting notes of the…'], false, true],
  [['Search', 'Settings', 'Searching is off', 'Downloads', 'Reading 3 of 12'], false, false],
];

test('only words that cannot be content surely ask to wait', (t) => {
  for (const [texts, surely, perhaps] of cases)
    for (const text of texts) t.deepEqual([text, asksToWait(text), mayAskToWait(text)], [text, surely, perhaps]);
});
