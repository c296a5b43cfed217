import { redactWritten } from '../base/redact.js';
import type { Effect, Step } from '../model/steps.js';
import { inFlow } from '../ui/selector-text.js';

const longest = 300;

/** Undoes the parsing of text, patterns, chords and points. */
function asWritten(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asWritten);
  if (typeof value === 'string') return redactWritten(value);
  if (typeof value !== 'object' || value === null) return value;
  if ('literal' in value) return asWritten(value.literal);
  if ('pattern' in value && 'flags' in value) return `/${asWritten(value.pattern)}/${value.flags}`;
  if ('label' in value && 'modifiers' in value) return value.label;
  if ('x' in value && 'y' in value) return [value.x, value.y];
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, asWritten(inner)]));
}

const subjectOf = ({ kind: _, ...subject }: Effect): unknown => subject.mark?.name ?? Object.values(subject)[0] ?? true;

/** A step on one line, much as a plan writes it. What it types is left out, since that may be a password. */
export function stepText({ action: { kind, written }, effects, in: scope, measure, settle }: Step): string {
  const keys = {
    [kind]: true,
    ...written,
    ...(kind === 'type' && { type: '…' }),
    ...Object.fromEntries(effects.map((effect) => [effect.kind, subjectOf(effect)])),
    ...{ in: scope, measure, settle },
  };
  const text = inFlow(asWritten(keys)).slice(2, -2);
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
