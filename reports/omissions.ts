// What a result leaves open. Every report lists each of these once.
import { groups } from 'd3-array';
import { listed } from '../rig/base/words.js';
import type { Check, LeftOut } from '../rig/model/scenarios-file.js';

/** It is neither a pass nor a problem. */
export interface Omission extends Pick<Check, 'place'> {
  kind: 'undecided' | 'not measured' | 'left out' | 'not verified';
  suite: string;
  name: string;
  /** It begins with its kind, as in "Not measured: …". */
  reason: string;
}

export const omissionOf = ({ suite, stage, name, reason, place }: Check & { suite: string }): Omission => ({
  kind: 'not measured',
  suite,
  name: stage === name ? name : `${stage}: ${name}`,
  reason,
  place,
});

export const omitted = (leftOut: readonly LeftOut[], suiteOf = (name: string) => name): Omission[] =>
  leftOut.map(({ scenario, what, reason }) => ({
    kind: 'left out',
    suite: suiteOf(scenario),
    name: what,
    reason: `${what === 'verdict' ? 'Not required' : 'Left out'}: ${reason}`,
  }));

/** A question that was left without an answer, as against one that was never put. */
export const isUnanswered = ({ kind }: Omission): boolean => kind === 'undecided' || kind === 'not measured';

/** The reason of an unanswered question says what that was. */
const wordsOf = (one: Omission): string =>
  (isUnanswered(one) ? one.reason : `${one.name} (${one.reason})`).replaceAll('\n', ' ');

/** One line for each, which all the suites that have it share. */
export const omissionLines = (omissions: readonly Omission[]): { suites: string; text: string; first: Omission }[] =>
  groups(omissions, wordsOf).flatMap(([text, alike]) =>
    alike.slice(0, 1).map((first) => ({ suites: listed([...new Set(alike.map(({ suite }) => suite))]), text, first })),
  );
