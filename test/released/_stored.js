/** What is read has all that was stored, and may have fields that were added since. */
export function holdsAll(t, read, stored) {
  const storedPart = (value, like) => {
    if (Array.isArray(value)) return value.map((item, index) => storedPart(item, like?.[index]));
    if (!value || !like || typeof like !== 'object') return value;
    return Object.fromEntries(Object.keys(like).map((key) => [key, storedPart(value[key], like[key])]));
  };
  t.deepEqual(storedPart(read, stored), stored);
}
