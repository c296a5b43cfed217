import { blocked, messageOf } from '../base/fault.js';
import { loadImage } from '../checks/image-file.js';
import type { AppUnderTest } from '../model/plan.js';
import type { TextReader } from '../ports/text-reader.js';
import { pixelSelectorsIn } from '../steps/pixel-uses.js';

/** Finds out whether the pixels can be searched for these parts of a plan, and loads what would disturb their time. */
export async function preparePixels(parts: unknown, { directory }: AppUnderTest, reader: TextReader): Promise<void> {
  const selectors = pixelSelectorsIn(parts);
  for (const name of selectors.flatMap(({ image }) => image?.literal ?? []))
    await loadImage(directory, name).catch((error: unknown) => Promise.reject(blocked(messageOf(error))));
  if (selectors.some(({ ocr }) => ocr)) await reader.start();
}
