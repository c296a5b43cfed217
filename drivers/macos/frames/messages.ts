import { areaOf, type Rect } from '../../../rig/model/geometry.js';
import type { Image } from '../../../rig/model/image.js';

export interface RecordedFrame {
  kind: 'frame';
  at: number;
  /** Those that the pixels may hold, front to back. */
  windows: { pid: number; number: number; rect: Rect }[];
  changes: Image[];
}

export type Message =
  { kind: 'ready'; screen: Rect; refreshRate: number } | RecordedFrame | { kind: 'flushed'; at: number };

const headerBytes = 8;

function frameIn(body: Buffer): RecordedFrame {
  let offset = 8;
  const next = (): number => {
    offset += 4;
    return body.readInt32LE(offset - 4);
  };
  const nextRect = (): Rect => ({ x: next(), y: next(), width: next(), height: next() });
  const windows = Array.from({ length: next() }, () => ({ pid: next(), number: next(), rect: nextRect() }));
  const changes: Image[] = [];
  while (offset < body.length) {
    const rect = nextRect();
    changes.push({ ...rect, pixels: new Uint32Array(body.buffer, offset, areaOf(rect)) });
    offset += 4 * areaOf(rect);
  }
  return { kind: 'frame', at: body.readDoubleLE(0), windows, changes };
}

function messageOf(kind: number, body: Buffer): Message {
  const double = (index: number): number => body.readDoubleLE(8 * index);
  if (kind === 1)
    return { kind: 'ready', screen: { x: 0, y: 0, width: double(0), height: double(1) }, refreshRate: double(2) };
  if (kind === 2) return frameIn(body);
  if (kind === 3) return { kind: 'flushed', at: double(0) };
  throw new Error(`the recorder sent a message of kind ${kind}`);
}

/** Reads what `recorder/channel.c` writes. */
export async function* messagesIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<Message> {
  const header = Buffer.alloc(headerBytes);
  let part = header;
  let filled = 0;
  for await (const chunk of chunks) {
    for (let used = 0; used < chunk.length; ) {
      const copied = chunk.copy(part, filled, used);
      used += copied;
      filled += copied;
      if (filled < part.length) continue;
      if (part !== header) yield messageOf(header.readUInt32LE(0), part);
      // A buffer of its own, so that its pixels are aligned.
      part = part === header ? Buffer.from(new ArrayBuffer(header.readUInt32LE(4))) : header;
      filled = 0;
    }
  }
}
