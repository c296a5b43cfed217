import { blocked, messageOf } from '../base/fault.js';
import { loadImage } from '../checks/image-file.js';
import type { Plan, Scenario } from '../model/plan.js';
import type { PlatformName } from '../model/platform.js';
import { type Step, stepsOf } from '../model/steps.js';
import { requireImages } from '../plan/lint-pixels.js';
import type { TextReader } from '../ports/text-reader.js';
import type { Session } from '../session/session.js';
import { pixelSelectorsIn } from '../steps/pixel-uses.js';

/** Finds out before a launch whether the pixels can be searched, and loads what would disturb its time. */
export async function preparePixels(
  plan: Plan,
  scenarios: readonly Scenario[],
  platform: PlatformName,
  reader: TextReader,
): Promise<void> {
  // A plan that a program made has not been through `loadPlan`.
  await requireImages(plan).catch((error: unknown) => Promise.reject(blocked(messageOf(error))));
  const steps = scenarios.flatMap((scenario) => stepsOf(scenario, platform));
  if (pixelSelectorsIn([steps, plan.windows, plan.dismiss]).some(({ ocr }) => ocr)) await reader.start();
}

/** The same for a script's step, which is not known before its turn. */
export async function preparePixelsOf(step: Step, { subject, context: { reader } }: Session): Promise<void> {
  const selectors = pixelSelectorsIn(step);
  for (const name of selectors.flatMap(({ image }) => image?.literal ?? []))
    await loadImage(subject.directory, name).catch((error: unknown) => Promise.reject(blocked(messageOf(error))));
  if (selectors.some(({ ocr }) => ocr)) await reader.start();
}
