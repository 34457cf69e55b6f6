/** A set of ASCII characters, by their codes. */
export function alphabetOf(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

export const ALPHANUMERIC = alphabetOf(/[A-Za-z0-9]/);

/**
 * Whether so many characters of the alphabet stand in a row, and begin as the sticky `opening` says. Each stretch is
 * read from its end, so ordinary words are mostly jumped over, where a regular expression would count again
 * from each of their letters.
 */
export function hasRun(text: string, alphabet: Uint8Array, length: number, opening?: RegExp): boolean {
  for (let start = 0; start + length <= text.length; ) {
    let at = start + length - 1;
    for (; at >= start; at--) {
      const code = text.charCodeAt(at);
      if (code >= alphabet.length || alphabet[code] === 0) break;
    }
    if (at < start) {
      if (!opening) return true;
      opening.lastIndex = start;
      if (opening.test(text)) return true;
      for (at = start + length; alphabet[text.charCodeAt(at)] === 1; ) at++;
    }
    start = at + 1;
  }
  return false;
}
