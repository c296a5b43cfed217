// Holds a bundle's accessibility dumps to what the self-test looks for in them.
import { quote } from '../dist/rig/base/words.js';
import { matchesWhole } from '../dist/rig/model/text.js';
import { elementSelector, windowSelector } from '../dist/rig/schema/selectors.js';
import { addNoteButton, controlWindows, field, firstRow, table } from '../dist/rig/selftest/capabilities.js';
import { describeSelector } from '../dist/rig/ui/describe.js';
import { elementMatches } from '../dist/rig/ui/match.js';

/** What the self-test must find in each state that it dumps. */
const states = [
  { name: 'search', window: 'main', elements: [field, addNoteButton, { text: 'Notes: 0' }] },
  { name: 'panel', window: 'panel', elements: [] },
  { name: 'about', window: 'about', elements: [] },
  { name: 'table', window: 'main', elements: [table, firstRow] },
  { name: 'alert', window: 'main', elements: [], hasAlert: true },
];

const wordsFor = ({ portable, isChrome, isAlert }) =>
  [portable ?? 'no portable role', isChrome && 'chrome', isAlert && 'alert'].filter(Boolean).join(', ');

const holds = ({ elements }, selector) =>
  // A dump has only what was showing.
  elements.some((facts) => elementMatches(selector, { ...facts, showing: true }, {}));

function isNamed(window, name) {
  const { title, has } = windowSelector.parse(controlWindows[name]);
  return (!title || matchesWhole(title, window.title, {})) && (!has || holds(window, has));
}

/** What no longer matches in one dump, once its roles have been read again by `readRole(dumped, childIds)`. */
export function replayTree({ state: name, windows: dumped }, readRole) {
  const state = states.find((one) => one.name === name);
  if (!state) return ['The self-test has no such state.'];
  const problems = new Set();
  const windows = dumped.map((window) => ({
    ...window,
    elements: window.elements.map((element, index) => {
      if (!element.role) return element;
      const childIds = window.elements.filter(({ parent }) => parent === index).map(({ id = '' }) => id);
      const role = readRole(element.role, childIds);
      const [was, is] = [wordsFor(element.role), wordsFor(role)];
      if (was !== is) problems.add(`${role.native} was read as "${was}", and is now "${is}".`);
      return { ...element, role };
    }),
  }));
  const named = windows.filter((window) => isNamed(window, state.window));
  if (named.length !== 1) problems.add(`${named.length} windows match ${quote(state.window)}, and one should.`);
  for (const selector of state.elements.map((written) => elementSelector.parse(written)))
    if (named.some((window) => !holds(window, selector)))
      problems.add(`Nothing in ${quote(state.window)} matches ${describeSelector(selector, {})}.`);
  const hasAlert = windows.some(({ elements: [root] }) => root?.role?.isAlert);
  if (hasAlert !== (state.hasAlert ?? false))
    problems.add(hasAlert ? 'A window is taken for an alert, and none should be.' : 'No window is taken for an alert.');
  return [...problems];
}
