import test from 'ava';
import { tunables, walkHeap } from '../../../dist/drivers/linux/malloc.js';

/** A heap with one block of 264 B in use, after this text. */
function heapAfter(text) {
  const heap = Buffer.alloc(4096);
  const start = 16 * Math.ceil(heap.write(text) / 16);
  heap.writeUInt32LE(272 + 1, start + 8);
  heap.writeUInt32LE(heap.length - start - 272 + 1, start + 272 + 8);
  return walkHeap((into, offset) => heap.copy(into, 0, offset), heap.length);
}

test("the loader's copy of the settings is no part of the heap", (t) => {
  t.like(heapAfter(''), { nodes: 1, bytes: 264 });
  for (let more = 0; more < 16; more += 1)
    t.deepEqual(heapAfter(`GLIBC_TUNABLES=${'x'.repeat(more)}:${tunables.join(':')}\0`), heapAfter(''));
  t.is(heapAfter('something else, and no chunk'), undefined);
});
