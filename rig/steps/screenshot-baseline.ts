import { sleep } from '../base/clock.js';
import { redactWritten } from '../base/redact.js';
import { amount, count, quote } from '../base/words.js';
import { type Capture, suits } from '../checks/appearance.js';
import { type Difference, differenceOf } from '../checks/pixels.js';
import { fault, shown, warning } from '../checks/verdict.js';
import { moved, type Rect, scaled } from '../model/geometry.js';
import { type Image, sameSize } from '../model/image.js';
import type { Verdict } from '../model/result.js';
import type { ElementSelector } from '../model/selectors.js';
import type { AppWindow } from '../model/windows.js';
import { elementSelector, pixels } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { ElementDefinition, OneOrMany, Reads } from '../schema/written.js';
import { isMapping } from '../schema/yaml.js';
import { untilStill } from '../ui/stillness.js';
import type { StepContext, VisualChecks } from './context.js';

/** A new baseline is of a window that has been still for this long. */
const stillTime = 300;
const interval = 50;

/** `tolerance` is the share of pixels that may differ. */
export interface BaselineSettings {
  tolerance: number;
  masks: (ElementSelector | Rect)[];
}

type WrittenBaseline = boolean | { tolerance?: string; masks?: OneOrMany<ElementDefinition | Rect> };

const place = values.wholeNumber(0, 32_767);
const area = values.fields({ x: place, y: place, width: pixels, height: pixels });

const mask = values.byShape<ElementSelector | Rect>((value) =>
  isMapping(value) && Object.keys(area.shape).some((key) => key in value) ? area : elementSelector,
);

const baselineFields = values.onDemand(() =>
  values.fields({
    tolerance: values
      .scalar(values.readShare)
      .refine((share) => share < 1, 'With a tolerance of 100%, any picture would pass.')
      .default(0),
    masks: values.oneOrMany(mask).default([]),
  }),
);

export const baselineSettings: Reads<WrittenBaseline, BaselineSettings | undefined> = values.byShape<
  BaselineSettings | undefined
>((value) =>
  isMapping(value) ? baselineFields : values.flag.transform((on) => (on ? baselineFields.parse({}) : undefined)),
);

export const checkOfScreenshot = (name: string): string => `screenshot ${redactWritten(name)}`;

export interface Shot {
  name: string;
  window: AppWindow;
  /** What the pictures show of it, in points. */
  part: Rect;
  visual: VisualChecks;
  /** The window before the input that this picture witnesses. */
  before?: Image;
  /** Captures until the picture is right, or the step's time is up. */
  take(isRight?: (capture: Capture) => Promise<boolean>): Promise<Capture>;
}

const sizeOf = ({ width, height }: Image): string => `${width}×${height}`;

/** The masks in points, from the window's top left. */
async function locateMasks(
  { masks }: BaselineSettings,
  window: AppWindow,
  { scene, scope, deadline }: StepContext,
): Promise<Rect[]> {
  const inWindow = { name: scope.name || window.title, window };
  const areas: Rect[] = [];
  for (const mask of masks) {
    if ('x' in mask) areas.push(mask);
    else {
      const unmet = `Nothing matched the mask ${scene.describe(mask, inWindow)}`;
      const found = await scene.until(deadline, { goal: 'a mask', unmet }, async () => {
        const matches = await scene.search(mask, inWindow, 1);
        return matches.length > 0 && Promise.all(matches.map((match) => match.engine.boundsOf(match)));
      });
      areas.push(...found.filter((area) => area !== undefined));
    }
  }
  return areas;
}

export async function holdToBaseline(
  shot: Shot,
  settings: BaselineSettings,
  context: StepContext,
): Promise<[Capture, Verdict]> {
  const { name, window, part, visual, take, before } = shot;
  const check = checkOfScreenshot(name);
  const baseline = visual.baselineOf(name);
  const masks = await locateMasks(settings, window, context);
  const compare = async (actual: Image, expected: Image | undefined): Promise<Difference | undefined> => {
    if (!expected || !sameSize(actual, expected)) return undefined;
    const scale = actual.width / part.width;
    const inPixels = masks.map((mask) => scaled(moved(mask, { x: -part.x, y: -part.y }), scale));
    return differenceOf(actual, expected, inPixels);
  };
  const isNear = (found: Difference | undefined): boolean =>
    found !== undefined && found.differing <= settings.tolerance * found.compared;

  const update = visual.claimUpdate(baseline);
  if (update === 'due') {
    const refuse = (why: string): Verdict =>
      fault(check, `${baseline.name} was not written, because the window ${why}.`);
    const isUnfit = (capture: Capture): boolean =>
      capture.emptiness !== undefined || !suits(visual.appearance, capture);
    const first = await take();
    if (isUnfit(first)) return [first, refuse(`is not ${visual.appearance}`)];
    const { last: capture, isStill } = await untilStill(first, {
      look: take,
      differs: async (earlier, later) => !isNear(await compare(later.image, earlier.image)),
      quiet: stillTime,
      limit: context.step.timeout,
      // Captures that are slow do not show that a window moves.
      leastChanges: 3,
      pause: () => sleep(interval, context.deadline.signal),
    });
    if (!isStill) return [capture, refuse('kept changing. Mask what moves')];
    if (isUnfit(capture)) return [capture, refuse(`is not ${visual.appearance}`)];
    if (!isNear(await compare(capture.image, await baseline.read().catch(() => undefined)))) {
      await baseline.write(capture.image);
      return [capture, warning(check, `Wrote ${baseline.name}. Look at it before you commit it.`)];
    }
  }

  const expected = await baseline.read();
  if (!expected) {
    const reason = `There is no baseline ${baseline.name}. If the picture is right, run again with --update-baselines.`;
    return [await take(), { name: check, status: 'blocked', reason }];
  }
  const capture = await take(async ({ image }) => isNear(await compare(image, expected)));
  const found = await compare(capture.image, expected);
  if (found?.compared === 0)
    return [
      capture,
      { name: check, status: 'blocked', reason: `The masks cover all of ${quote(name)}, so nothing was compared.` },
    ];
  if (isNear(found) && before && isNear(await compare(before, expected))) {
    const reason = `${quote(name)} matched its baseline before the input too, so it does not show that the input arrived.`;
    return [capture, { name: check, status: 'failed', code: 'precondition', reason }];
  }
  if (isNear(found))
    return [capture, shown(check, `${quote(name)} matches its baseline.`, { length: found?.compared ?? 0 })];
  const reason = found
    ? `${quote(name)} differs from ${baseline.name} in ${count(found.differing, 'pixel')} (${amount((100 * found.differing) / found.compared, '%')}), and the tolerance is ${amount(100 * settings.tolerance, '%')}.`
    : `${quote(name)} is ${sizeOf(capture.image)} pixels, and ${baseline.name} is ${sizeOf(expected)}.`;
  const files = {
    baseline: await visual.keep(`${name}-baseline`, expected),
    diff: found && (await visual.keep(`${name}-diff`, found.image)),
  };
  const clash =
    update === 'done' ? ' An earlier screenshot of this run has that baseline: give each picture its own name.' : '';
  return [capture, { name: check, status: 'failed', reason: reason + clash, ...files }];
}
