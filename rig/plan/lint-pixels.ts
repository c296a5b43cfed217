import { messageOf } from '../base/fault.js';
import { loadImage } from '../checks/image-file.js';
import type { Plan } from '../model/plan.js';
import { stepsOf } from '../model/steps.js';
import { InvalidPlan, type Problem } from '../schema/problems.js';
import type { Complaint } from '../steps/define.js';
import { pixelSelectorsIn } from '../steps/pixel-uses.js';

/** The keys that ask an element for something, and what to do in their place. */
const ofTheTree = {
  focuses: 'Use "redraws" or "shows".',
  invoke: 'Use "click".',
  into: 'Click the field in a step of its own. Then type without "into", and add "shows: { ocr: … }".',
  check: 'Use "click" with an effect.',
  uncheck: 'Use "click" with an effect.',
  choose: 'Use "click" on the list, and then on the option.',
  set: 'Use "drag" with an effect.',
  selectText: 'Use "drag" or "doubleClick" with an effect.',
  statusItem: 'Give its name.',
  audit: 'Give a role and a name.',
};

export function needsTree(step: Readonly<Record<string, unknown>>): Complaint | undefined {
  const [key, advice] = Object.entries(ofTheTree).find(([one]) => pixelSelectorsIn(step[one]).length > 0) ?? [];
  return key
    ? [`"${key}" needs an element of the accessibility tree, not "ocr" or "image". ${advice}`, key]
    : undefined;
}

/** Refuses a plan with an `image` that could never be found, or would be found anywhere. */
export async function requireImages({ file, directory, lines, windows, dismiss, scenarios }: Plan): Promise<void> {
  const parts = [{ line: 1, windows }, ...dismiss, ...scenarios.flatMap((scenario) => stepsOf(scenario))];
  const problems: Problem[] = [];
  const seen = new Set<string>();
  for (const part of parts)
    for (const name of pixelSelectorsIn(part).flatMap(({ image }) => image?.literal ?? [])) {
      if (seen.size === seen.add(name).size) continue;
      const line = lines.findIndex((text, index) => index + 1 >= part.line && text.includes(name)) + 1 || part.line;
      await loadImage(directory, name).catch((error: unknown) => problems.push({ line, message: messageOf(error) }));
    }
  if (problems.length > 0) throw new InvalidPlan(file, problems);
}
