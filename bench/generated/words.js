// What the apps say. No two lists share a phrase, so that a selector matches only what it is meant to.

export const products = ['Ledger', 'Postbox', 'Atlas', 'Recipes', 'Planner', 'Gallery'];
export const openers = ['Browse', 'Look up', 'Show more', 'Review'];
export const closers = ['Done', 'Back', 'Hide'];
export const panels = ['Results', 'Inspector', 'History', 'Overview'];
export const headlines = ['Quarterly report', 'Seven matches', 'Trip to Lisbon', 'Shared with you', 'Recent changes'];
export const details = ['Edited on Monday by Ada', 'Three pages and two tables', 'Kept in the second folder'];
export const typed = ['harbour', 'meadow', 'pepper', 'window'];
export const waits = ['Loading…', 'Loading', 'Please wait', 'Fetching your data...', 'One moment', 'Wird geladen'];
export const unwanted = ['Unsaved draft', 'Debug build', 'Sample data', 'undefined', 'Read only'];
export const toasts = ['Saved', 'Copied to the clipboard', '2 new messages', 'Connection lost. Trying again'];

/** They mention trouble, and report none. */
export const harmless = ['0 errors', 'No problems found', 'Error log', 'Failed: 0', 'Report a crash'];

export const errors = [
  'Error: the index is damaged.',
  'Could not save your changes.',
  'Failed to load the list (code 503).',
  'Something went wrong. Please try again.',
  'Unable to reach the database.',
  'Permission denied: library.db',
  "We couldn't open this document.",
  'An unexpected error occurred.',
  'Sync failed: no space left on device',
];

/** Only a toolkit's own error dialog tells that these are errors. */
export const veiledErrors = ['The disk is full.', 'Die Datei ist beschädigt.', 'That did not work.'];

export const fatalErrors = [
  'The profile could not be opened.',
  'Fatal error: a required plug-in is missing.',
  'Failed to initialise the renderer.',
  'Unable to start: the settings are corrupt.',
];

export const exceptions = ['row 12 has no owner', 'the cursor is closed', 'expected a date'];
