/** A list of names, written as words. */
export function names(list = ""): Set<string> {
  return new Set(list.split(/\s+/).filter(Boolean));
}
