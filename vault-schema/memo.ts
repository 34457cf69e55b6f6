/** A slice of a string keeps the whole of it in memory, and that may be a command's entire output. */
export function detached(text: string): string {
  return ` ${text}`.slice(1);
}

/** Remembers the result of a pure function for each object while that lives. Callers share a result, so none may change it. */
export function oncePer<Key extends object, T extends object>(compute: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}

/** Remembers the results of a pure function for up to `most` texts of `longest` characters. Callers share a result, so none may change it. */
export function memoized<T>(compute: (text: string) => T, { most = 10_000, longest = 400 } = {}): (text: string) => T {
  const results = new Map<string, T>();
  return (text) => {
    if (text.length > longest) return compute(text);
    let result = results.get(text);
    if (result === undefined && !results.has(text)) {
      if (results.size >= most) results.clear();
      const own = detached(text);
      result = compute(own);
      results.set(own, result);
    }
    return result as T;
  };
}
