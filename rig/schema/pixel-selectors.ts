import type * as z from 'zod';
import { type ElementSelector, isOfPixels } from '../model/selectors.js';
import { path } from './values.js';

export const imageFile = path
  .refine((file) => /\.png$/i.test(file), '"image" names a PNG beside the plan, such as play.png.')
  .refine((file) => !file.includes('${'), '"image" takes no variable, so that its file can be checked before a run.')
  .transform((literal) => ({ literal }));

function mistakeIn(selector: ElementSelector): string | undefined {
  const { ocr, image, within, nth: _, mayBeMissing, ...rest } = selector;
  if (!isOfPixels(selector))
    return within && isOfPixels(within)
      ? 'Only "ocr" or "image" can be "within" something that is found by its pixels.'
      : undefined;
  if (ocr && image) return 'Write "ocr" or "image", not both. One can be "within" the other.';
  const [other] = Object.entries(rest).find(([, value]) => value !== undefined) ?? [];
  if (other === 'showing') return 'What is scrolled out of sight has no pixels, so "showing: any" cannot find it.';
  return (
    other &&
    `Pixels have no "${other}". To look for "${ocr ? 'ocr' : 'image'}" inside an element, put that under "within".`
  );
}

export function checkPixelKeys(selector: ElementSelector, context: z.RefinementCtx): void {
  const message = mistakeIn(selector);
  if (message) context.addIssue({ code: 'custom', message });
}
