import { quote } from '../base/words.js';
import { type Capture, judgeEmpty } from '../checks/appearance.js';
import { shown } from '../checks/verdict.js';
import { inflate, intersect, type Rect, scaled } from '../model/geometry.js';
import { atOrigin, crop, type Image, sameImage } from '../model/image.js';
import type { Verdict } from '../model/result.js';
import type { ElementSelector } from '../model/selectors.js';
import { placeOfStep, type Step } from '../model/steps.js';
import { expand, variablesIn } from '../model/text.js';
import type { AppWindow } from '../model/windows.js';
import { elementSelector } from '../schema/selectors.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { describeWindow } from '../ui/describe.js';
import type { StepContext } from './context.js';
import { type ArmedCheck, checkStep } from './define.js';
import {
  type BaselineSettings,
  baselineSettings,
  checkOfScreenshot,
  holdToBaseline,
  type Shot,
} from './screenshot-baseline.js';
import { targetInView } from './target.js';

/** A picture may take the step's time to come right, and then still has to be taken and saved. */
const captureTime = 15_000;

const pictureName: Reads<string, string> = values.name;

interface Action {
  screenshot: string;
  of?: ElementSelector;
  baseline?: BaselineSettings;
}

/** `part` is in points from the top left of the window. */
async function subjectOf({ of }: Action, context: StepContext): Promise<{ window: AppWindow; part: Rect }> {
  const { scope, deadline, scene } = context;
  const match = of && (await targetInView(of, context));
  const window = match?.window ?? (await scene.windowOf(scope, deadline));
  const whole = { ...window.bounds, x: 0, y: 0 };
  if (!match) return { window, part: whole };
  const wording = { goal: 'its place', unmet: `${scene.describe(of, scope)} got no place in its window` };
  const part = await scene.until(deadline, wording, async () => {
    const bounds = await match.engine.boundsOf(match);
    return bounds && intersect(bounds, whole);
  });
  return { window, part };
}

async function takeScreenshot(action: Action, context: StepContext, whole?: Image): Promise<undefined> {
  const { deadline, step, scene } = context;
  const name = expand(action.screenshot, context.session.variables);
  const settings = action.baseline;
  const { visual, softChecks } = context.session;
  const check = checkOfScreenshot(name);
  if (!visual || softChecks.isSettled(check)) return;
  const { window, part } = await subjectOf(action, context);
  const cut = (image: Image): Image =>
    action.of ? atOrigin(crop(image, inflate(scaled(part, image.width / window.bounds.width), 0))) : image;
  // Whether it is blank, or dark, is still said of the window: an element may well be one colour.
  const ofPart = (capture: Capture): Capture => ({ ...capture, image: cut(capture.image) });
  const take: Shot['take'] = async (isRight) =>
    ofPart(await visual.capture(window, step.timeout, deadline.signal, isRight && ((one) => isRight(ofPart(one)))));
  const before = whole && cut(whole);
  deadline.note(`capturing ${describeWindow(window)}`);
  const [capture, finding]: [Capture, Verdict] = settings
    ? await holdToBaseline({ name, window, part, visual, take, before }, settings, context)
    : [await take(), shown(check, `${quote(name)} was captured, and is not blank.`, [window])];
  // A baseline says what the window must be, as a selector would.
  if (settings) scene.noteAwaited(window);
  const { emptiness, image } = capture;
  softChecks.record({
    ...(emptiness ? judgeEmpty(check, window, capture) : finding),
    place: placeOfStep(step),
    picture: await visual.keep(name, image),
  });
  if (!emptiness) await visual.judgeAppearance(window, capture);
}

/** A baseline witnesses an input if the window did not match it before. Passes without pictures wait for a change. */
async function armBaseline(action: Action, step: Step, input: StepContext): Promise<ArmedCheck> {
  const { scene } = input;
  const { windows } = scene.driver;
  const wording = { goal: 'a picture from before the input', unmet: 'The window could not be captured' };
  const { earlier, before } = await scene.until(input.deadline, wording, async () => {
    const [earlier] =
      step.in === undefined ? [await scene.frontWindow()] : await scene.named.among(step.in, await scene.windows());
    return { earlier, before: earlier && (await input.offClock('pixels', () => windows.capture(earlier))) };
  });
  return async (context) => {
    const { scope, deadline } = context;
    const unmet = `The input on line ${input.step.line} changed no pixel of the window`;
    const changed = await scene.untilWithin(
      step.timeout,
      deadline,
      { goal: 'the window to change', unmet },
      async () => {
        const window = scope.window ?? (await scene.frontWindow());
        if (window && (!before || window.id !== earlier?.id)) return { before: undefined };
        return window && before && !sameImage(before, await windows.capture(window)) && { before };
      },
    );
    return takeScreenshot(action, context, changed.before);
  };
}

/** Captures one of the app's windows, and holds it to the scenario's appearance and to its baseline. */
export const screenshot = checkStep({
  kind: 'screenshot',
  keys: { screenshot: pictureName, of: elementSelector, baseline: baselineSettings },
  help: {
    screenshot: 'Captures a window under this name',
    of: 'Captures only this element',
    baseline: 'Holds the screenshot to a stored picture',
  },
  extraTime: () => captureTime,
  isVisual: true,
  needs: () => ['covered windows'],
  // The name goes unredacted into file names, and must be the same on every host.
  lint: (action) =>
    variablesIn(action.screenshot).some((name) => /^(home|plan\.dir|app\.path)$/.test(name)) && [
      "A screenshot's name cannot hold a path. Baselines are kept beside the plan.",
    ],
  asWitness: {
    suits: (action) => action.baseline !== undefined,
    arm: armBaseline,
  },
  run: (action, context) => takeScreenshot(action, context),
});
