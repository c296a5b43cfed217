import { group, sum } from 'd3-array';
import type { JSX } from 'preact';
import type { FoldedStacks } from '../../rig/model/stacks.js';
import type { Frame } from './flame-frame.js';

/** Narrower frames could not be seen, and deeper ones not be reached. */
const leastShare = 0.002;
const deepest = 100;
const longestName = 160;

/** A stack's frames from the root, with its weight in this profile or in the earlier one. */
interface Sample {
  names: string[];
  weight?: number;
  earlier?: number;
}

function framesOf(stacks: FoldedStacks, before?: FoldedStacks): Frame {
  const samplesOf = (key: 'weight' | 'earlier', profile: FoldedStacks = new Map()): Sample[] =>
    [...profile].map(([stack, weight]) => ({ names: stack.split(';', deepest), [key]: weight }));
  const weightOf = (samples: Sample[]): number => sum(samples, ({ weight }) => weight);
  const total = sum(stacks.values());
  const share = (weight: number): number => Math.round((100_000 * weight) / total) / 1000;
  const frameOf = (name: string, samples: Sample[], depth: number): Frame => ({
    name: name.slice(0, longestName) || '?',
    value: share(weightOf(samples)),
    delta: before && share(weightOf(samples) - sum(samples, ({ earlier }) => earlier)),
    children: [...group(samples, ({ names }) => names[depth])]
      .filter(([, own]) => weightOf(own) >= leastShare * total)
      .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
      .flatMap(([callee, own]) => (callee === undefined ? [] : frameOf(callee, own, depth + 1))),
  });
  return frameOf('all', [...samplesOf('weight', stacks), ...samplesOf('earlier', before)], 0);
}

interface Props {
  caption: string;
  stacks: FoldedStacks;
  /** Of as many cycles. With it, each frame is coloured by what it gained. */
  before?: FoldedStacks;
}

export const Flame = ({ caption, stacks, before }: Props): JSX.Element => (
  <figure data-frames={JSON.stringify(framesOf(stacks, before))}>
    <figcaption>{caption}</figcaption>
    <p>
      <input type="search" aria-label="Find a function" placeholder="Find a function" />{' '}
      <button type="button">Zoom out</button>
    </p>
    <p class="faint">
      Click or tap a frame to zoom in on it. By keyboard, the arrows move, Enter zooms in and Escape zooms out.
    </p>
    <output />
    {/* biome-ignore lint/a11y/noNoninteractiveTabindex: its script gives it keys of its own */}
    <div class="flame" role="application" aria-label="Flame graph" tabIndex={0} />
  </figure>
);
