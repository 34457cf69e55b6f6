// For telling a format by what its lines hold, however they are laid out.

/**
 * Whether a whole line of `head` is a JSON object that passes the test. Only the lines that hold `hint` are parsed, since
 * every reader is asked about every file.
 */
export function hasRecord<T>(head: string, hint: string, test: (record: T) => unknown): boolean {
  for (let at = head.indexOf(hint); at >= 0; ) {
    const end = head.indexOf("\n", at);
    try {
      if (test(JSON.parse(head.slice(head.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end).trim()))) return true;
    } catch {
      // The line is cut off, or of another format.
    }
    at = end < 0 ? -1 : head.indexOf(hint, end);
  }
  return false;
}
