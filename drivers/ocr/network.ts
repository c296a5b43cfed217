import { readFile } from 'node:fs/promises';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import sharp from 'sharp';
import type { Size } from '../../rig/model/geometry.js';
import { bytesOf, type Image, opaque } from '../../rig/model/image.js';

/** Scales a picture to a size, and gives the network's one output for it. */
export type Network = (picture: Image, size: Size) => Promise<Float32Array>;

/** What a network's training subtracted from blue, green and red, and then divided them by. */
type Normalisation = Record<'mean' | 'deviation', readonly [number, number, number]>;

export async function loadNetwork(file: string, { mean, deviation }: Normalisation): Promise<Network> {
  // The other cores are the app's.
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(await readFile(file), { logSeverityLevel: 3 });
  return async (picture, { width, height }) => {
    // In memory a pixel starts with blue, which is the order that the networks take.
    const raw = { width: picture.width, height: picture.height, channels: 4 } as const;
    const scaled = await sharp(bytesOf(opaque(picture)), { raw })
      .resize(width, height, { fit: 'fill' })
      .raw()
      .toBuffer();
    const area = width * height;
    const planes = new Float32Array(3 * area);
    for (const channel of [0, 1, 2] as const)
      for (let index = 0; index < area; index += 1)
        planes[channel * area + index] =
          ((scaled[4 * index + channel] ?? 0) / 255 - mean[channel]) / deviation[channel];
    const outputs = await session.run({ x: new Tensor('float32', planes, [1, 3, height, width]) });
    return Object.values(outputs)[0]?.data as Float32Array;
  };
}
