import { LRUCache } from 'lru-cache';
import { unlessFault } from '../base/fault.js';
import type { Alert } from '../checks/alerts.js';
import { precedeFailure } from '../checks/failure-words.js';
import type { Selection } from '../events/events.js';
import { ancestorsOf, roleOf } from '../model/elements.js';
import type { ElementSelector } from '../model/selectors.js';
import { expand, type TextTest, type Variables } from '../model/text.js';
import { containsTokens } from '../model/tokens.js';

const mostElements = 5000;

const testsOf = ({ name, text, value, ocr }: ElementSelector): TextTest[] =>
  [name, text, value, ocr].filter((test) => test !== undefined);

/** Whether a selector asks for words, and they are among these. */
export function asksForAny(selector: ElementSelector, texts: readonly string[], variables: Variables): boolean {
  try {
    return testsOf(selector).some((test) => texts.some((text) => containsTokens(test, text, variables)));
  } catch (error) {
    return unlessFault(error) ?? false;
  }
}

/** The elements that steps have awaited or aimed at. They tell which alerts a plan means. */
export class Selections {
  private readonly recent = new LRUCache<string, Selection & { windowId: string; variables: Variables }>({
    maxSize: mostElements,
    sizeCalculation: ({ matched }) => matched.length,
  });

  add(selection: Selection, windowId: string, variables: Variables): void {
    this.recent.set(JSON.stringify([windowId, selection]), { ...selection, windowId, variables });
  }

  /** A selector means an alert only if it would have had too few matches without it. */
  mean({ nodes, texts, saysFailure, isLabels }: Alert, holderId: string): boolean {
    const own = new Set(nodes.map(({ ref }) => ref));
    // A container may take its name from the alert in it.
    const around = new Set(nodes.flatMap(ancestorsOf).map(({ ref }) => ref));
    // An error has the same OK button as the confirmation that the plan is waiting for.
    const telling = nodes.filter((node) => !saysFailure || roleOf(node) !== 'button');
    const words = telling.flatMap(({ facts }) => [facts.name ?? '', facts.value ?? '']);
    return [...this.recent.values()].some(({ selector, matched, least, windowId, variables }) => {
      if (selector.ocr) return windowId === holderId && asksForAny(selector, texts, variables);
      const others = matched.filter((ref) => !own.has(ref) && !around.has(ref));
      if (others.length >= least || !telling.some(({ ref }) => matched.includes(ref))) return false;
      // A label that was awaited for "Saved" may have come to say something else, and one for "Upload" may go on "failed".
      const literals = testsOf(selector).flatMap((test) => ('literal' in test ? expand(test.literal, variables) : []));
      const isBeside = (text: string): boolean =>
        isLabels === true && literals.length > 0 && literals.every((literal) => precedeFailure(literal, text));
      const meant = words.filter((text) => !isBeside(text));
      return testsOf(selector).length === 0 || asksForAny(selector, meant, variables);
    });
  }
}
