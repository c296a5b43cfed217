import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { claimFolder } from '../dist/commands/jobs.js';
import { wireThisPlatform } from '../dist/commands/wiring.js';
import { visit } from '../dist/rig/explore/visit.js';
import { containsTokens } from '../dist/rig/model/tokens.js';
import { appAlone } from '../dist/rig/plan/load.js';
import { generateWindows } from './labels/generate.js';
import { inProject, inScratch } from './measure.js';

/** The reader was tuned on the labels of the seeds 0.1, 0.7316 and 0.4259. Tune on no label of this one. */
const seed = 0.8842;
const count = 200;
const drawingTime = 1500;

const commands = {
  gtk: (scale) => [`GDK_SCALE=${scale}`, '/usr/bin/python3', inProject('bench/labels/gtk.py')],
  qt: (scale) => [`QT_SCALE_FACTOR=${scale}`, 'QT_FONT_DPI=96', '/usr/bin/python3', inProject('bench/labels/qt.py')],
  tk: (scale) => [`SCALE=${scale}`, 'wish', inProject('bench/labels/tk.tcl')],
};

/** What a search for each label and each near miss comes to, in the real window. */
async function searchAll({ toolkit, scale, colours, labels }, wiring, folder) {
  const file = join(folder, 'labels.txt');
  const rows = [colours, ...labels.map(({ family, points, kind, text }) => [family, points, kind, text])];
  writeFileSync(file, rows.map((row) => `${row.join('\t')}\n`).join(''));
  const subject = appAlone([...commands[toolkit](scale), file]);
  const look = async ({ launched: { scene } }) => {
    await sleep(drawingTime);
    const [window] = await scene.windows();
    const [picture] = await scene.pixels.pictures.sharp(window);
    const holders = (literal) => labels.filter(({ text }) => containsTokens({ literal }, text, {})).length;
    const outcomeOf = async (literal) => {
      const finds = await scene.pixels.finds.of({ ocr: { literal } }, picture);
      const matches = finds.filter(({ doubt }) => !doubt);
      // Another label may hold the same words, and must not stand in for this one.
      return matches.length >= Math.max(1, holders(literal))
        ? 'found'
        : finds.length > matches.length
          ? 'unsure'
          : 'absent';
    };
    const outcomes = [];
    for (const { text, nearMisses } of labels) {
      outcomes.push({ text, isThere: true, outcome: await outcomeOf(text) });
      for (const miss of new Set(nearMisses.filter((one) => holders(one) === 0)))
        outcomes.push({ text: miss, isThere: false, outcome: await outcomeOf(miss) });
    }
    return outcomes;
  };
  const out = await claimFolder(join(folder, 'out'), wiring);
  const { found, problems } = await visit(
    { subject },
    { app: '/usr/bin/env', consent: {}, folder: out, signal: new AbortController().signal },
    wiring,
    look,
  );
  if (problems.length > 0) throw new Error(problems[0].reason);
  return found;
}

export async function* ocrAccuracy() {
  const wiring = await wireThisPlatform();
  const all = [];
  for (const window of generateWindows(seed, count))
    all.push(...(await inScratch((folder) => searchAll(window, wiring, folder))));
  const texts = (isThere, outcome) =>
    all.filter((one) => one.isThere === isThere && one.outcome === outcome).map(({ text }) => text);
  const listed = (some) => (some.length > 0 ? ` (${some.join('; ')})` : '');
  const [found, unsure, absent] = ['found', 'unsure', 'absent'].map((outcome) => texts(true, outcome));
  yield {
    what: `labels that ocr finds, of ${count}`,
    figure: `${found.length}; ${unsure.length} could not be told${listed(unsure)}, and ${absent.length} were taken for absent${listed(absent)}`,
    target: '97%',
    met: found.length >= 0.97 * count,
  };
  const matched = texts(false, 'found');
  yield {
    what: `near misses that ocr matches, of ${all.length - count}`,
    figure: `${matched.length}${listed(matched)}; ${texts(false, 'unsure').length} could not be ruled out`,
    target: 'none',
    met: matched.length === 0,
  };
}
