/** The words of an error that is given as JSON, whole or as one of its lines. Any other line is its own words. */
export function messagesIn(line: string): string[] {
  if (!/^[[{]\s*["{]|^"(?:message|error)": ?"/.test(line)) return [line];
  const messages = line.matchAll(/"(?:message|error)": ?"((?:[^"\\]|\\.){1,2000})"/g);
  return [...messages].map(([, text = ""]) => text.replaceAll('\\"', '"'));
}
