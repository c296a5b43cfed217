import type { Check } from '../rig/model/scenarios-file.js';
import { allowedOf, type Case, type Digest, problemsOf, titleOf, warningsOf } from './digest.js';
import { isUnanswered, omissionLines } from './omissions.js';
import { printable, toneOf } from './text.js';

/** GitHub shows no more of a step's errors, of its warnings or of its notices. */
const mostAnnotations = 10;

const data = (text: string): string => text.split('\n').map(printable).join('\n').replace(/[%\n]/g, encodeURIComponent);
const property = (text: string): string => text.replace(/[%:,\p{Cc}]/gu, encodeURIComponent);

interface Annotation extends Pick<Check, 'place'> {
  title: string;
  text: string;
  plan?: string;
}

const annotationOf = (one: Case): Annotation => ({
  ...one,
  title: `${toneOf(one)}: ${titleOf(one)}`,
  text: one.reason,
});

/** Workflow commands that mark what a report lists on its line of `planFile`, which is relative to the repository. */
export function annotationsOf(digest: Digest, planFile?: string): string[] {
  const unanswered = omissionLines(digest.omissions.filter(isUnanswered)).map(
    ({ suites, text, first: { kind, place } }): Annotation => ({ title: `${kind}: ${suites}`, text, place }),
  );
  const byLevel = {
    error: problemsOf(digest).map(annotationOf),
    warning: warningsOf(digest).map(annotationOf),
    notice: [...allowedOf(digest).map(annotationOf), ...unanswered],
  };
  return Object.entries(byLevel).flatMap(([level, annotations]) =>
    annotations.slice(0, mostAnnotations).map(({ title, text, place, plan }) => {
      // A helper's file is known only from the run's own working folder.
      const line = place && (place.file ?? plan) === plan ? `line=${place.line},` : '';
      const file = planFile ? `file=${property(planFile)},${line}` : '';
      return `::${level} ${file}title=${property(printable(title))}::${data(text)}`;
    }),
  );
}
