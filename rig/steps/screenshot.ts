import { quote } from '../base/words.js';
import type { Capture } from '../checks/appearance.js';
import { judgeEmpty } from '../checks/appearance.js';
import { expand, variablesIn } from '../model/text.js';
import * as values from '../schema/values.js';
import type { Reads } from '../schema/written.js';
import { describeWindow } from '../ui/describe.js';
import type { StepContext } from './context.js';
import { checkStep } from './define.js';
import type { BaselineSettings, Finding, Shot } from './screenshot-baseline.js';
import { baselineSettings, holdToBaseline } from './screenshot-baseline.js';

/** A picture may take the step's time to come right, and then still has to be taken and saved. */
const captureTime = 15_000;

const pictureName: Reads<string, string> = values.name;

async function takeScreenshot(
  name: string,
  settings: BaselineSettings | undefined,
  context: StepContext,
): Promise<undefined> {
  const {
    scope,
    deadline,
    step,
    session: { scene, visual, softChecks },
  } = context;
  const check = `screenshot ${name}`;
  if (!visual || softChecks.isSettled(check)) return;
  const window = await scene.windowOf(scope, deadline);
  const take: Shot['take'] = (isRight) => visual.capture(window, step.timeout, deadline.signal, isRight);
  deadline.note(`capturing ${describeWindow(window)}`);
  const [capture, finding]: [Capture, Finding] = settings
    ? await holdToBaseline({ name, window, visual, take }, settings, context)
    : [await take(), { status: 'passed', reason: `${quote(name)} was captured, and is not blank.` }];
  // A baseline says what the window must be, as a selector would.
  if (settings) scene.awaitedWindows.add(window.id);
  const { emptiness, png } = capture;
  softChecks.record({
    name: check,
    ...(emptiness ? judgeEmpty(window, capture) : finding),
    place: { line: step.line },
    picture: await visual.keep(name, png),
  });
  if (!emptiness) await visual.judgeAppearance(window, capture);
}

/** Captures one of the app's windows, and holds it to the scenario's appearance and to its baseline. */
export const screenshot = checkStep({
  kind: 'screenshot',
  keys: { screenshot: pictureName, baseline: baselineSettings },
  help: { screenshot: 'Captures a window under this name', baseline: 'Holds the screenshot to a stored picture' },
  extraTime: () => captureTime,
  isVisual: true,
  needs: ['covered windows'],
  // The name goes unredacted into file names, and must be the same on every host.
  lint: (action) =>
    variablesIn(action.screenshot).some((name) => /^(home|plan\.dir|app\.path)$/.test(name)) && [
      "A screenshot's name cannot hold a path. Baselines are kept beside the plan.",
    ],
  run: (action, context) =>
    takeScreenshot(expand(action.screenshot, context.session.variables), action.baseline, context),
});
