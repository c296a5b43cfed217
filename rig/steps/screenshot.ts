import { amount, count, quote } from '../base/words.js';
import { type Difference, differenceOf, encode, type Pixels } from '../checks/pixels.js';
import type { Rect } from '../model/geometry.js';
import type { Screenshot, Step } from '../model/plan.js';
import type { Verdict } from '../model/result.js';
import { expand } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import { accessibilityOf } from '../ports/driver.js';
import { Baseline } from '../results/baseline.js';
import { type Capture, type Inspection, judgeEmpty, suits } from '../session/inspection.js';
import type { StepContext } from './context.js';

type Settings = NonNullable<Screenshot['baseline']>;
type Finding = Omit<Verdict, 'name'>;

interface Shot {
  name: string;
  window: AppWindow;
  inspection: Inspection;
  /** Captures until the picture is right, or the step's time is up. */
  take(isRight?: (capture: Capture) => Promise<boolean>): Promise<Capture>;
}

const sizeOf = ({ width, height }: Pixels): string => `${width}×${height}`;

/** The masks in points, from the window's top left. */
async function locateMasks(
  { masks }: Settings,
  window: AppWindow,
  { scene, scope, deadline }: StepContext,
): Promise<Rect[]> {
  const inWindow = { name: scope.name || window.title, window };
  const areas: Rect[] = [];
  for (const mask of masks) {
    if ('x' in mask) areas.push(mask);
    else {
      const unmet = `Nothing matched the mask ${scene.describe(mask, inWindow)}`;
      const found = await scene.until(deadline, { unmet }, async () => {
        const matches = await scene.search(mask, inWindow);
        return (
          matches.length > 0 &&
          Promise.all(matches.map(({ ref }) => accessibilityOf(scene.driver).boundsOf(ref, window)))
        );
      });
      areas.push(...found.filter((area) => area !== undefined));
    }
  }
  return areas;
}

async function holdToBaseline(shot: Shot, settings: Settings, context: StepContext): Promise<[Capture, Finding]> {
  const { run, scenario } = context.session;
  const { name, window, inspection, take } = shot;
  const baseline = new Baseline(run.plan, run.host.system.platform, scenario, name);
  const masks = await locateMasks(settings, window, context);
  const compare = async (actual: Pixels, expected: Pixels | undefined): Promise<Difference | undefined> => {
    if (!expected || sizeOf(actual) !== sizeOf(expected)) return undefined;
    const scale = actual.width / window.bounds.width;
    const inPixels = masks.map(({ x, y, width, height }) => ({
      x: x * scale,
      y: y * scale,
      width: width * scale,
      height: height * scale,
    }));
    return differenceOf(actual, expected, inPixels);
  };
  const isNear = (found: Difference | undefined): boolean =>
    found !== undefined && found.differing <= settings.tolerance * found.compared;

  const isUpdated = run.updatedBaselines.has(baseline.name.toLowerCase());
  if (inspection.updatesBaselines && !isUpdated) {
    run.updatedBaselines.add(baseline.name.toLowerCase());
    const recent: Pixels[] = [];
    let [isStill, looks] = [false, 0];
    const hasSettled = async ({ pixels }: Capture): Promise<boolean> => {
      // Against the third last, since two in a row can both be from before an animation.
      isStill = recent.push(pixels) > 3 && isNear(await compare(pixels, recent.shift()));
      looks += 1;
      return isStill;
    };
    let capture = await take(hasSettled);
    // Captures that are slow do not show that a window moves.
    while (looks <= 3 && !capture.emptiness) capture = await take(hasSettled);
    if (capture.emptiness || !isStill || !suits(scenario.appearance, capture)) {
      const why = isStill ? `is not ${scenario.appearance}` : 'kept changing. Mask what moves';
      return [capture, { status: 'failed', reason: `${baseline.name} was not written, because the window ${why}.` }];
    }
    if (!isNear(await compare(capture.pixels, await baseline.read().catch(() => undefined)))) {
      await baseline.write(capture.png);
      return [
        capture,
        { status: 'passed', warning: true, reason: `Wrote ${baseline.name}. Look at it before you commit it.` },
      ];
    }
  }

  const expected = await baseline.read();
  if (!expected) {
    const reason = `There is no baseline ${baseline.name}. If the picture is right, run again with --update-baselines.`;
    return [await take(), { status: 'blocked', reason }];
  }
  const capture = await take(async ({ pixels }) => isNear(await compare(pixels, expected)));
  const found = await compare(capture.pixels, expected);
  if (found?.compared === 0)
    return [capture, { status: 'blocked', reason: `The masks cover all of ${quote(name)}, so nothing was compared.` }];
  if (isNear(found)) return [capture, { status: 'passed', reason: `${quote(name)} matches its baseline.` }];
  const reason = found
    ? `${quote(name)} differs from ${baseline.name} in ${count(found.differing, 'pixel')} (${amount((100 * found.differing) / found.compared, '%')}), and the tolerance is ${amount(100 * settings.tolerance, '%')}.`
    : `${quote(name)} is ${sizeOf(capture.pixels)} pixels, and ${baseline.name} is ${sizeOf(expected)}.`;
  const files = {
    baseline: await inspection.keep(`${name}-baseline`, await encode(expected)),
    diff: found && (await inspection.keep(`${name}-diff`, await encode(found.picture))),
  };
  const clash = isUpdated
    ? ' An earlier screenshot of this run has that baseline: give each picture its own name.'
    : '';
  return [capture, { status: 'failed', reason: reason + clash, ...files }];
}

/** Captures one of the app's windows, and holds it to the scenario's appearance and to its baseline. */
export async function screenshot(action: Screenshot, { line, timeout }: Step, context: StepContext): Promise<void> {
  const { scene, scope, deadline, session } = context;
  const { inspection, variables } = session;
  const name = expand(action.name, variables);
  const check = `screenshot ${name}`;
  if (!inspection || inspection.isSettled(check)) return;
  const window = await scene.windowOf(scope, deadline);
  const take: Shot['take'] = (isRight) => inspection.capture(window, timeout, deadline.signal, isRight);
  const [capture, finding]: [Capture, Finding] = action.baseline
    ? await holdToBaseline({ name, window, inspection, take }, action.baseline, context)
    : [await take(), { status: 'passed', reason: `${quote(name)} was captured, and is not blank.` }];
  const { emptiness, png } = capture;
  inspection.record({
    name: check,
    ...(emptiness ? judgeEmpty(window, capture) : finding),
    place: { line },
    picture: await inspection.keep(name, png),
  });
  if (!emptiness) await inspection.judgeAppearance(window, capture);
}
