// How a run shows whether a belief holds, where to pass is not enough.

import type { Detector } from './capabilities.js';

export const slowDraw = 450;

export const listedBeforeDrawn: Detector = ({ metrics }) => {
  const medianOf = (name: string): number => metrics.timings.find((one) => one.name === name)?.p50 ?? Number.NaN;
  const lead = medianOf('open.frame') - medianOf('open');
  return lead > slowDraw / 2 ? `It was listed ${Math.round(lead)} ms before its frame.` : undefined;
};

/** Half of the shortest sleep that has been reported. */
const throttleSign = 25;

/** A busy host slows some openings, and AppKit's sleep would slow them all. So the quickest are compared. */
export const throttled: Detector = ({ metrics }) => {
  const quickest = (name: string): number =>
    Math.min(...(metrics.timings.find((one) => one.name === name)?.samples ?? []));
  const delay = quickest('repeated') - quickest('rested');
  return delay < throttleSign
    ? undefined
    : `A repeated shortcut took ${Math.round(delay)} ms longer than one after 3 s.`;
};

export const noWebKitHelper: Detector = ({ scenarios }) =>
  scenarios.scenarios[0]?.passes[0]?.helpers?.some((name) => name.includes('WebKit'))
    ? undefined
    : "The app has a web view, and no process of WebKit's was counted as the app's.";

/** The kernel tells of a crash without any report. */
export const reportedCrash: Detector = ({ scenarios }) =>
  scenarios.scenarios.flatMap(({ checks }) => checks).find(({ crashReport }) => crashReport)?.reason;
