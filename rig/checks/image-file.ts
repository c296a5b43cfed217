import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { blocked, errorCode, messageOf } from '../base/fault.js';
import { quote } from '../base/words.js';
import type { Image } from '../model/image.js';
import { fromPng } from '../model/image-codec.js';
import { leastRange, leastSide, rangeOf } from './image-match.js';

const largestFile = 16 * 1024 ** 2;
const mostPixels = 4_000_000;

async function readPng(file: string): Promise<Image> {
  const stats = await stat(file);
  if (!stats.isFile() || stats.size > largestFile) throw new Error('it is not a file of at most 16 MiB');
  const png = await readFile(file);
  if (png.toString('latin1', 1, 4) !== 'PNG') throw new Error('it is not a PNG');
  return fromPng(png);
}

/** The picture that an `image` names. */
export async function loadImage(directory: string, name: string): Promise<Image> {
  const refuse = (why: string): Error => blocked(`The image ${quote(name)} ${why}.`);
  const image = await readPng(resolve(directory, name)).catch((error: unknown) => {
    if (errorCode(error) === 'ENOENT') throw refuse("does not exist. Its path starts from the plan's folder");
    throw refuse(`cannot be read: ${errorCode(error) ?? messageOf(error).split('\n')[0]}`);
  });
  const { width, height } = image;
  if (Math.min(width, height) < leastSide || width * height > mostPixels)
    throw refuse(`is ${width}×${height}. It must be at least ${leastSide} pixels a side, and at most 4 million in all`);
  if (rangeOf(image) < leastRange)
    throw refuse(
      'is one flat colour where it is not transparent, so it would match any plain area. Crop it with some of its background',
    );
  return image;
}
