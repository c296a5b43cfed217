import type { Sharp } from 'sharp';
import type { Size } from './geometry.js';
import { bytesOf, type Image } from './image.js';

// Loaded when needed: most runs take no picture.
const loadSharp = async (): Promise<typeof import('sharp').default> => (await import('sharp')).default;

/** An image's bytes start with blue, and those of sharp and pixelmatch with red. */
async function swapRedAndBlue(bytes: Buffer, { width, height }: Size): Promise<Sharp> {
  return (await loadSharp())(bytes, { raw: { width, height, channels: 4 } }).recomb([
    [0, 0, 1],
    [0, 1, 0],
    [1, 0, 0],
  ]);
}

export const toSharp = (image: Image): Promise<Sharp> => swapRedAndBlue(bytesOf(image), image);

export const toPng = async (image: Image): Promise<Buffer> => (await toSharp(image)).png().toBuffer();

export const toRgba = async (image: Image): Promise<Buffer> => (await toSharp(image)).raw().toBuffer();

export async function fromRgba(rgba: Buffer, { width, height }: Size): Promise<Image> {
  const { buffer, byteOffset } = await (await swapRedAndBlue(rgba, { width, height })).raw().toBuffer();
  return { x: 0, y: 0, width, height, pixels: new Uint32Array(buffer, byteOffset, width * height) };
}

export async function fromSharp(source: Sharp): Promise<Image> {
  const { data, info } = await source.toColourspace('srgb').ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return fromRgba(data, info);
}

export const fromPng = async (png: Buffer): Promise<Image> => fromSharp((await loadSharp())(png));

export async function resize(image: Image, { width, height }: Size): Promise<Image> {
  if (image.width === width && image.height === height) return image;
  return fromSharp((await toSharp(image)).resize(width, height, { fit: 'fill' }));
}
