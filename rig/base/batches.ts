/** Enough to keep the app busy, and few enough that the questions in flight take little memory. */
const batchSize = 64;

export function* batchesOf<T>(items: readonly T[]): Generator<T[]> {
  for (let start = 0; start < items.length; start += batchSize) yield items.slice(start, start + batchSize);
}

export async function mapInBatches<T, Result>(
  items: readonly T[],
  ask: (item: T) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const batch of batchesOf(items)) {
    signal?.throwIfAborted();
    results.push(...(await Promise.all(batch.map(ask))));
  }
  return results;
}
