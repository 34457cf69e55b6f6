// Parsed JSON can take twenty times the room of its text, so a limit on bytes is no limit on memory.

const MAX_VALUES = 2_000_000;
const [QUOTE, BACKSLASH, NEWLINE, COMMA, BRACKET, BRACE] = Buffer.from('"\\\n,[{');

/** Whether JSON, or lines of it, holds too many values to be parsed. */
export function isCrowded(json: Uint8Array): boolean {
  if (json.length <= MAX_VALUES) return false;
  let [values, inString, wasCounted] = [0, false, false];
  for (let at = 0; at < json.length && values <= MAX_VALUES; at++) {
    const byte = json[at];
    if (byte === QUOTE) inString = !inString;
    else if (byte === BACKSLASH) at++;
    else if (byte === NEWLINE) inString = false;
    wasCounted =
      !inString && (byte === COMMA || byte === BRACKET || byte === BRACE || (byte === NEWLINE && !wasCounted));
    if (wasCounted) values++;
  }
  return values > MAX_VALUES;
}
