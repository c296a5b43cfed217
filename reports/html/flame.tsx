import { group, sum } from 'd3-array';
import type { JSX } from 'preact';
import { isClearlyMore, leastShareOfProfile } from '../../rig/compare/cpu-change.js';
import { type Build, builds } from '../../rig/model/comparison.js';
import type { FoldedStacks } from '../../rig/model/stacks.js';
import type { Frame } from './flame-frame.js';

/** Narrower frames could not be seen, and deeper ones not be reached. */
const leastShare = 0.002;
const deepest = 100;
const longestName = 160;

/** What tells a change from noise. */
interface Against {
  /** The old build's profile, of as many cycles. */
  before: FoldedStacks;
  launches: Record<Build, FoldedStacks[]>;
  /** The functions that the comparison names as having gained. */
  gainers: string[];
}

/** A stack's frames from the root, with its weight in one of the profiles. */
interface Sample {
  names: string[];
  weight: number;
  profile: FoldedStacks;
}

const weightIn = (profile: FoldedStacks, samples: Sample[]): number =>
  sum(samples, (sample) => (sample.profile === profile ? sample.weight : 0));

/** What a frame gained, or 0 if chance could have made that difference. */
function clearGain(samples: Sample[], stacks: FoldedStacks, against: Against, total: number): number {
  const gain = weightIn(stacks, samples) - weightIn(against.before, samples);
  if (Math.abs(gain) < leastShareOfProfile * total) return 0;
  const [old = [], fresh = []] = builds.map((build) => against.launches[build].map((one) => weightIn(one, samples)));
  if (gain < 0) return isClearlyMore(old, fresh) ? gain : 0;
  const ofGainers = samples.filter(({ names }) => against.gainers.includes(names.at(-1) ?? ''));
  const isExplained = weightIn(stacks, ofGainers) - weightIn(against.before, ofGainers) >= gain / 2;
  return isClearlyMore(fresh, old) || isExplained ? gain : 0;
}

function framesOf(stacks: FoldedStacks, against?: Against): Frame {
  const profiles = against ? [stacks, against.before, ...Object.values(against.launches).flat()] : [stacks];
  const all = profiles.flatMap((profile) =>
    [...profile].map(([stack, weight]): Sample => ({ names: stack.split(';', deepest), weight, profile })),
  );
  const weightOf = (samples: Sample[]): number => weightIn(stacks, samples);
  const total = sum(stacks.values());
  const share = (weight: number): number => Math.round((100_000 * weight) / total) / 1000;
  const frameOf = (name: string, samples: Sample[], depth: number): Frame => ({
    name: name.slice(0, longestName) || '?',
    value: share(weightOf(samples)),
    delta: against && share(clearGain(samples, stacks, against, total)),
    children: [...group(samples, ({ names }) => names[depth])]
      .filter(([, own]) => weightOf(own) >= leastShare * total)
      .sort(([, a], [, b]) => weightOf(b) - weightOf(a))
      .flatMap(([callee, own]) => (callee === undefined ? [] : frameOf(callee, own, depth + 1))),
  });
  return frameOf('all', all, 0);
}

interface Props {
  caption: string;
  stacks: FoldedStacks;
  /** With it, each frame is coloured by what it gained. */
  against?: Against;
}

export const Flame = ({ caption, stacks, against }: Props): JSX.Element => (
  <figure data-frames={JSON.stringify(framesOf(stacks, against))}>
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
