import test from 'ava';
import { announcesFailure, mentionsFailure, statesFailure } from '../../../dist/rig/checks/failure-words.js';

const statements = [
  'Could not save: disk error',
  'Cannot start: the database is corrupt',
  'Error: disk full',
  '⚠ Couldn’t connect to the server',
  'Sorry, something went wrong.',
  'Failed to load the library',
  'Sync failed',
  'The document “My notes” could not be saved.',
  'The file cannot be opened',
  'Database error: file is locked',
  'An unexpected error occurred.',
  'Your changes are still here. Saving failed with code 5. Try again?',
  'Error opening file',
  'Fehler: Datei nicht gefunden',
  '/srv/notes.db: Permission denied',
  "TypeError: Cannot read properties of undefined (reading 'id')",
  "KeyError: 'id'",
  'Your changes were not saved.',
  'Connection refused',
  'Database is locked',
  'No such file or directory',
  '500 Internal Server Error',
  'HTTP 503 Service Unavailable',
  '404 Not Found',
  "[Errno 28] No space left on device: '/data/notes.txt'",
];

const harmless = [
  '0 errors',
  'No errors',
  'Errors: 3',
  '3 errors, 1 warning',
  'Error log',
  'Not found',
  'Updated to 2.1, which fixes a crash and an error when printing.',
  'Fixed: the app could not open files with spaces.',
  'Last error: none',
  'Standard error: 0.3',
  '12 passed, 0 failed',
  'Failed: 0',
  'Retry failed uploads',
  'Finished without errors',
  'Saved with no error.',
  'This cannot be undone.',
  'The name cannot be empty',
  'Can’t find what you need?',
  'If saving failed, try again.',
  'Error reporting is on',
  'No notes match note 1',
  'Indexing, please wait',
  'This note has not been saved yet',
];

test('a statement of a failure counts anywhere', (t) => {
  t.deepEqual(
    statements.filter((text) => !statesFailure(text) || !mentionsFailure(text)),
    [],
  );
});

test('a text that only has such a word counts nowhere', (t) => {
  t.deepEqual(
    harmless.filter((text) => statesFailure(text) || mentionsFailure(text)),
    [],
  );
});

test('a mention counts only in a message', (t) => {
  for (const text of [
    'Error',
    'Disk error while saving',
    'Unable to attend',
    'Failed to pay (last 30 days)',
    'Could not be easier!',
    'Finished with 2 errors',
    '12:01:07 could not reach the host',
  ])
    t.deepEqual([text, statesFailure(text), mentionsFailure(text)], [text, false, true]);
});

test("a title announces a failure, also beside the app's name, but not in a document's", (t) => {
  const titles = ['Error', 'Application Error', 'Notes – Error', 'error.log - Notes', 'Error Console', 'Notes'];
  t.deepEqual(titles.filter(announcesFailure), titles.slice(0, 3));
});
