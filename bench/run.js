// Usage: npm run bench [-- NAME…]. Exits 1 when a target is missed.

import { availableParallelism, cpus } from 'node:os';
import { simulate } from '../test/support/simulation.js';
import { frameAccuracy, leakAccuracy } from './accuracy.js';
import { browserMemory } from './browser.js';
import { canvasPace } from './canvas.js';
import { repeatedClicks } from './clicks.js';
import { busyComparisons, realComparisons } from './compare.js';
import { cpuBlame } from './cpu.js';
import { frameTruth, observerEffect, plantedDrawing, smoothness } from './frames.js';
import { fixedVerdicts, verdicts } from './generated/verdicts.js';
import { firstPlans } from './init.js';
import { waitingScenarios } from './jobs.js';
import { launchComparisons, plantedStart } from './launches.js';
import { longRun } from './long-run.js';
import { memory } from './memory.js';
import { ocrAccuracy } from './ocr.js';
import { againstDogtail, againstXa11y } from './peers.js';
import { plantedDelay } from './planted-delay.js';
import { profiledPace } from './profiled-pace.js';
import { recordings } from './recordings.js';
import { rows } from './rows.js';
import { scriptAgainstPlan } from './scripts.js';
import { startUp } from './start-up.js';
import { busySteadiness, steadiness } from './steadiness.js';
import { freshApps, knownApps, sampleOfApps } from './survey/survey.js';
import { againstElementTree } from './xctrace.js';

const usual = {
  delay: plantedDelay,
  frames: frameTruth,
  drawing: plantedDrawing,
  scroll: smoothness,
  observer: observerEffect,
  xa11y: againstXa11y,
  dogtail: againstDogtail,
  rows,
  canvas: canvasPace,
  clicks: repeatedClicks,
  jobs: waitingScenarios,
  profiled: profiledPace,
  'start-up': startUp,
  xctrace: againstElementTree,
  simulation: () => simulate(10_000),
};
// The long ones run only when named.
const benchmarks = {
  ...usual,
  'frame-accuracy': frameAccuracy,
  'leak-accuracy': leakAccuracy,
  steadiness,
  'busy-steadiness': busySteadiness,
  script: scriptAgainstPlan,
  memory,
  browser: browserMemory,
  cpu: cpuBlame,
  compare: realComparisons,
  'busy-compare': busyComparisons,
  launches: plantedStart,
  'launch-compare': launchComparisons,
  'long-run': longRun,
  ocr: ocrAccuracy,
  recordings,
  init: firstPlans,
  survey: knownApps,
  'fresh-survey': freshApps,
  'survey-sample': sampleOfApps,
  verdicts,
  'fixed-verdicts': fixedVerdicts,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(usual);
if (!chosen.every((name) => Object.hasOwn(benchmarks, name))) {
  console.error(`The benchmarks are: ${Object.keys(benchmarks).join(', ')}`);
  process.exit(2);
}
console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const name of chosen) {
  let figures = 0;
  for await (const { what, figure, target, met } of await benchmarks[name]()) {
    figures += 1;
    console.log(`${met ? '✓' : '✗'} ${what}: ${figure}; target ${target}`);
    if (!met) process.exitCode = 1;
  }
  if (figures === 0) {
    console.error(`✗ ${name} measured nothing. Does PLANS or APPS match anything?`);
    process.exitCode = 1;
  }
}
