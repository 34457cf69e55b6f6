/** The words of an error that is given as JSON, whole or as one of its lines. Empty if it has none. */
export function messageIn(line: string): string {
  if (!/^[[{]\s*["{]|^"(?:message|error)": ?"/.test(line)) return line;
  return /"(?:message|error)": ?"((?:[^"\\]|\\.)+)"/.exec(line)?.[1]?.replaceAll('\\"', '"') ?? "";
}
