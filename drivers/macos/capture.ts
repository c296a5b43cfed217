import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { failed } from '../../rig/base/fault.js';
import type { Image } from '../../rig/model/image.js';
import { fromPng } from '../../rig/model/image-codec.js';
import { complaintOf } from '../../rig/process/host.js';
import type { Tools } from './mac.js';

/** One window, without its shadow. The tool's exit status is unreliable, so the picture itself is decoded. */
export async function captureWindow(tools: Tools, number: number, scratch: string): Promise<Image> {
  const file = join(scratch, `${randomUUID()}.png`);
  const result = await tools.attempt('screencapture', '-x', '-o', '-t', 'png', `-l${number}`, file);
  try {
    return await fromPng(await readFile(file));
  } catch {
    throw failed(`No valid picture came of the window. ${complaintOf('screencapture', result)}`);
  } finally {
    await rm(file, { force: true });
  }
}
