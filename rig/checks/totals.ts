// Verdicts on the sums over all of the app's processes.

import { amount, count, listed, size } from '../base/words.js';
import type { Verdict } from '../model/result.js';
import { fewestSamples, type Total } from './growth.js';
import { steadyGrowthOf } from './steady-growth.js';
import { fault, shown, undecided, warning } from './verdict.js';

const footprint = 'footprint growth';
/** A pool may gain a few, and then stop. */
const leastGain = 3;

function whatGrew({ parts }: Total, unit: string): string {
  const most = parts.filter(([, rate]) => rate >= (parts[0]?.[1] ?? 0) / 10);
  const each = most.map(([name, rate]) => `${name} +${amount(rate, unit)}`);
  return each.length > 0 ? `\nWhat grew, a cycle: ${listed(each, 4)}.` : '';
}

/** A garbage collector's heap can grow by this much before it levels off, however healthy the app. */
const settling = 40 * 1024 ** 2;
/** A healthy browser engine grows by half of this a cycle, for hundreds of cycles. */
const leastUsualLimit = 64 * 1024;

/** `written` is the plan's limit for a cycle. Also notes in the series what it was judged by. */
export function judgeFootprint(total: Total, written: number | undefined, cycles: number): Verdict {
  const { growth } = total;
  const limit = written ?? Math.max(leastUsualLimit, Math.round(settling / cycles));
  const { perCycle, doubt, shape, factorNeeded } = steadyGrowthOf(growth.samples, limit);
  Object.assign(growth, { limit, detectable: Math.round(limit + doubt) });
  const says = (finding: string): string =>
    `The footprint of the whole app ${finding} The smallest leak that this many cycles can detect is ${size(limit + doubt)} a cycle.`;
  const parts = whatGrew(total, 'B');
  const [rate, ofLimit] = [`${size(perCycle)} a cycle`, `its limit of ${size(limit)}`];
  const inAll = `went from ${size(growth.baseline)} to ${size(growth.final)}`;
  const needs = (finding: string, needed: number): Verdict => {
    const advice = `To decide, run about ${count(50 * Math.ceil(needed / 50), 'cycle')}.`;
    const reason = says(`${finding}. ${advice}`) + parts;
    return written === undefined ? warning(footprint, reason) : { name: footprint, status: 'blocked', reason };
  };
  if (shape === 'sustained')
    return {
      ...fault(footprint, says(`grows by ${rate}, over ${ofLimit}.`) + parts),
      found: { value: perCycle, unit: 'B' },
    };
  if (shape === 'unclear')
    return needs(
      `${inAll}, too unevenly to tell whether it keeps growing by more than ${ofLimit} a cycle`,
      factorNeeded * cycles,
    );
  if (written === undefined && steadyGrowthOf(growth.samples, leastUsualLimit).shape === 'sustained')
    return needs(
      `grows by ${rate}. That may be a leak, or a heap that has yet to level off`,
      Math.max(2 * cycles, (1.5 * settling) / perCycle),
    );
  if (shape === 'levelled')
    return shown(footprint, says(`${inAll}, and has levelled off within ${ofLimit} a cycle.`), growth.samples);
  return growth.final - growth.baseline > (limit + doubt) * cycles
    ? warning(footprint, says(`${inAll}, in steps. Between those it changes by ${rate}, within ${ofLimit}.`))
    : shown(footprint, says(`changes by ${rate}, within ${ofLimit}.`), growth.samples);
}

export function unjudgedFootprint(samples: number, written: number | undefined): Verdict {
  const reason = `the growth of the footprint. A trend takes ${fewestSamples} samples, and the cycles gave ${samples}.`;
  return undecided(footprint, written !== undefined, reason);
}

/** For things that are counted. `what` is the subject of a sentence. */
export function judgeCount(name: string, what: string, total: Total, limit: number): Verdict {
  const { baseline, final, samples } = total.growth;
  const { perCycle, doubt, shape } = steadyGrowthOf(samples, limit);
  Object.assign(total.growth, { limit, detectable: Number((limit + doubt).toPrecision(2)) });
  const seen = `The smallest leak that this many cycles can detect is ${amount(limit + doubt, '')} a cycle.`;
  const cycles = (samples.at(-1)?.cycle ?? 0) - (samples[0]?.cycle ?? 0);
  const isFlat = shape === 'flat' && final - baseline <= 2 * limit * cycles;
  const went = `${what} went from ${baseline} to ${final}`;
  if (final - baseline < leastGain || isFlat || shape === 'levelled')
    return shown(name, `${went}, with no sustained growth over ${amount(limit, '')} a cycle. ${seen}`, samples);
  return shape === 'sustained'
    ? {
        ...fault(name, `${went}, and keep growing by ${amount(perCycle, '')} a cycle.${whatGrew(total, '')}`),
        found: { value: perCycle, unit: '' },
      }
    : warning(name, `${went}, too unevenly to tell whether that goes on. ${seen}${whatGrew(total, '')}`);
}
