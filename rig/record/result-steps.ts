// Gestures that are better written as what came of them: a value, a selection, or a window's state or place.
import { roleOf } from '../model/elements.js';
import { areaOf, sameRect } from '../model/geometry.js';
import type { Draft, Moment } from './draft.js';
import { longestValue } from './effects.js';
import { elementIn, lineOf } from './recording.js';
import type { Target } from './targets.js';

/** For a click on a button of the title bar, or a drag that took the window along. */
export function addWindowChange({ window, element }: Target, moment: Moment, draft: Draft, isDrag: boolean): boolean {
  const after = moment.afters.at(-1);
  if (!window || window.transient || !after || !(isDrag || element?.facts.role?.isChrome)) return false;
  const { bounds } = after.windows.find(({ id }) => id === window.id) ?? {};
  const state = after.states?.[window.id];
  if (!state && (!bounds || sameRect(bounds, window.bounds))) return false;
  const grew = bounds ? areaOf(bounds) - areaOf(window.bounds) : 0;
  if (isDrag && (!bounds || grew !== 0 || sameRect(bounds, window.bounds))) return false;
  const move = isDrag && bounds && [bounds.x, bounds.y].map((place) => Math.max(0, Math.round(place)));
  const change = move ? { move } : { state: state ?? (grew > 0 ? 'maximized' : 'normal') };
  draft.addChecked('window', change, moment, { options: { in: draft.words.windows.of(window) } });
  return true;
}

export function addValue({ element, snapshot }: Target, moment: Moment, draft: Draft): boolean {
  const slider = element && lineOf(element).find((one) => roleOf(one) === 'slider');
  const value = slider && elementIn(moment.afters.at(-1), slider.ref)?.facts.value;
  if (!slider || !value || value === slider.facts.value || !Number.isFinite(Number(value))) return false;
  draft.addChecked('set', { on: draft.words.selectors.for(slider, snapshot), to: Number(value) }, moment);
  return true;
}

export function addSelection({ element, snapshot }: Target, moment: Moment, draft: Draft): boolean {
  const { selectors, timeline } = draft.words;
  const { value = '', selection } = (element && elementIn(moment.afters.at(-1), element.ref)?.facts) ?? {};
  if (!element?.facts.editable || !selection || timeline.secrets.has(element.ref)) return false;
  // A text that occurs twice does not say which was selected.
  if (selection.length > longestValue || selection.includes('${') || value.split(selection).length !== 2) return false;
  draft.addChecked('selectText', { on: selectors.for(element, snapshot), text: selection }, moment);
  return true;
}
