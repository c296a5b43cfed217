import { isModifier } from '../model/keys.js';
import { expand } from '../model/text.js';
import { withoutVariables } from '../ui/selector-text.js';
import type { Draft, Moment } from './draft.js';
import { effectsOf, longestValue } from './effects.js';
import { nameOf, type Press, type Typing } from './gestures.js';
import { writtenHold } from './holds.js';
import { type Element, elementIn, ordinaryWindows, type Snapshot } from './recording.js';
import { focusedField } from './timeline.js';
import { textIn, textOf, typedBy } from './typed-text.js';

const placeholder = 'replace me';
const signs: Record<string, string> = { '+': 'Plus', '-': 'Minus' };

function asWritten(text: string, draft: Draft): string {
  const written = withoutVariables(text);
  // A variable's value is plain text, also with a "${" that nothing closes.
  return expand(written, {}) === text ? written.replaceAll(draft.home, '${home}') : draft.variable('text', text);
}

/** Takes in the steps that only led up to typing into this field, and gives the snapshot from before any typing. */
function leadUpTo(field: Element, snapshot: Snapshot, moment: Moment, draft: Draft): Snapshot {
  let { before } = moment;
  for (let { last } = draft; last?.element?.ref === field.ref; { last } = draft) {
    const onlyFocuses = Object.keys(last.options).every((key) => key === 'focuses' || key === 'modifiers');
    if (last.action === 'type') before = last.before;
    else if (!onlyFocuses || last.action === 'rightClick') break;
    draft.steps.pop();
  }
  // A person types ahead, before the rig has seen what brought the field up.
  const { last } = draft;
  if (last?.status === 'unchecked' && !elementIn(last.before, field.ref)) {
    const admits = ({ ref }: Element): boolean => ref === field.ref;
    const effects = effectsOf({ befores: [last.before], after: snapshot, admits }, draft.words);
    if (effects) Object.assign(last, { status: 'checked', options: { ...last.options, ...effects } });
  }
  // `type` moves the focus itself.
  if (last?.status === 'unchecked' && last.action === 'press' && /^(Shift\+)?Tab$/.test(String(last.value)))
    draft.steps.pop();
  return before;
}

function addPassword(field: Element, snapshot: Snapshot, moment: Moment, draft: Draft): void {
  if (draft.last?.action === 'type' && draft.last.element?.ref === field.ref) return;
  leadUpTo(field, snapshot, moment, draft);
  const note = `A password is never recorded. Put it in place of "${placeholder}" under "vars".`;
  const options = { into: draft.words.selectors.for(field, snapshot) };
  const variable = draft.variable('password', placeholder);
  draft.addChecked('type', variable, moment, { options, element: field, note, isRushed: true });
}

export function addTyping(typing: Typing, moment: Moment, draft: Draft): void {
  const { timeline, selectors } = draft.words;
  const typed = typedBy(typing, moment, timeline);
  if (!typed) addUnreadTyping(textOf(typing.keys), moment, draft);
  else if (typed.text === undefined) addPassword(typed.field, typed.snapshot, moment, draft);
  else if (typed.keys !== undefined && typed.isOvertaken) {
    const changes = selectors.for(elementIn(moment.before, typed.field.ref) ?? typed.field, moment.before);
    draft.addChecked('type', asWritten(typed.keys, draft), moment, { options: { changes } });
  } else if (typed.keys !== undefined && typed.text.length <= longestValue) {
    const shows = { ...selectors.for(typed.field, typed.snapshot), value: selectors.text(typed.text) };
    // A number counts among those with that value.
    const options = { shows: { ...shows, nth: undefined } };
    draft.addChecked('type', asWritten(typed.keys, draft), moment, { options });
  } else {
    const { field, snapshot, text, isSettled } = typed;
    const before = leadUpTo(field, snapshot, moment, draft);
    const earlier = elementIn(before, field.ref);
    const start = textIn(earlier);
    const append = start !== '' && text.length > start.length && text.startsWith(start);
    const into = earlier ? selectors.for(earlier, before) : selectors.for(field, snapshot);
    const more = { options: { into, append: append || undefined }, before, element: field, isRushed: !isSettled };
    draft.addChecked('type', asWritten(text.slice(append ? start.length : 0), draft), moment, more);
  }
}

/** Keys that no field was seen to take may be a password, as in a terminal, unless the app shows them. */
function addUnreadTyping(typed: string | undefined, moment: Moment, draft: Draft): void {
  const { timeline, selectors } = draft.words;
  const shows = ({ elements }: Snapshot): boolean =>
    elements.some(
      ({ ref, facts: { name, value } }) =>
        !timeline.secrets.has(ref) && [name, value].some((text) => typed && text?.includes(typed)),
    );
  const later = timeline.between(moment.end).slice(0, moment.afters.length + 5);
  const field = focusedField(moment.before);
  if (!typed || shows(moment.before) || !later.some(shows))
    draft.leaveOut(
      'Some text was typed that the app did not show. It may be a password, so it is not recorded.',
      moment,
    );
  else if (field && moment.afters.length === 0) {
    // The key after the text has emptied the field at once.
    const options = { into: selectors.for(field, moment.before), append: textIn(field) !== '' || undefined };
    draft.addChecked('type', asWritten(typed, draft), moment, { options, element: field });
  } else draft.add('type', asWritten(typed, draft), moment);
}

export function addPress({ kind, key, hold }: Press, moment: Moment, draft: Draft): void {
  const name = nameOf(key);
  if (!name) {
    draft.leaveOut('A key was pressed that a plan has no name for.', moment);
    return;
  }
  const label = [...key.modifiers, signs[name] ?? name.replace(/^[a-z]$/, (letter) => letter.toUpperCase())].join('+');
  // In a replay the newest window has the keys.
  const windows = ordinaryWindows(moment.before);
  const focused = windows.slice(0, -1).find(({ id }) => id === moment.before.focusedWindow);
  const options = { ...(focused && { in: draft.words.windows.of(focused) }), ...(hold && { hold: writtenHold(hold) }) };
  draft.add(kind, label, moment, { options });
  // A person may start on a chord and think better of it.
  if (isModifier(key.key) && draft.last?.status === 'unchecked') draft.steps.pop();
}
