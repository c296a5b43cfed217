import type { LiveHeap } from '../../rig/process/system.js';

/**
 * With these, all of glibc's blocks lie in one heap, and a freed one is marked free at once.
 * GLib before 2.76 has an allocator of its own on top.
 */
export const tunables = ['tcache_count=0', 'mxfast=0', 'arena_max=1', 'mmap_max=0'].map(
  (setting) => `glibc.malloc.${setting}`,
);

const alignment = 16;
const smallestChunk = 32;
const sizeField = 8;
const windowBytes = 1024 * 1024;

/** Reads from the heap at an offset, and says how many bytes that gave. */
export type HeapReader = (into: Buffer, offset: number) => number;

/** Some versions of the loader, such as 2.28 and 2.34, keep a copy of the settings before the first chunk. */
function firstChunkIn(read: HeapReader, length: number): number {
  const start = Buffer.alloc(Math.min(length, 4096));
  const [settings = ''] = /^GLIBC_TUNABLES=[^\0]*\0/.exec(start.toString('latin1', 0, read(start, 0))) ?? [];
  return alignment * Math.ceil(settings.length / alignment);
}

/**
 * Counts the blocks in use in a 64-bit glibc heap. Each chunk starts with its size, whose lowest bit says whether the
 * one before is in use. Undefined if the chunks do not add up, as when the app was stopped inside malloc.
 */
export function walkHeap(read: HeapReader, length: number): LiveHeap | undefined {
  const counts = new Map<number, number>();
  const window = Buffer.allocUnsafe(windowBytes);
  let [from, to, previous, offset] = [0, 0, 0, firstChunkIn(read, length)];
  while (offset < length) {
    if (offset + alignment > to)
      [from, to] = [offset, offset + read(window.subarray(0, Math.min(windowBytes, length - offset)), offset)];
    if (offset + alignment > to) return undefined;
    const low = window.readUInt32LE(offset - from + sizeField);
    const size = window.readUInt32LE(offset - from + sizeField + 4) * 2 ** 32 + low - (low % 8);
    if (size < smallestChunk || size % alignment !== 0) return undefined;
    if (previous > 0 && low % 2 === 1) counts.set(previous, (counts.get(previous) ?? 0) + 1);
    previous = size;
    offset += size;
  }
  if (offset !== length) return undefined;
  const kinds = [...counts].map(([chunk, count]) => ({
    name: `blocks of ${chunk - sizeField} B`,
    count,
    bytes: count * (chunk - sizeField),
  }));
  return {
    kinds,
    nodes: kinds.reduce((sum, { count }) => sum + count, 0),
    bytes: kinds.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
