export function getOrInsert<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: NoInfer<Value>): unknown },
  key: Key,
  create: (key: Key) => NoInfer<Value>,
): Value {
  const value = map.get(key) ?? create(key);
  map.set(key, value);
  return value;
}

export function memoized<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => getOrInsert(known, key, compute);
}
