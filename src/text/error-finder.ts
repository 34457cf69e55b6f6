/** What mining, and a person, put for the part of an error that varies. */
const GAP = /…|\.{3}|<[\w:-]+>/;

/** A note cannot always quote an error with the marks that it was printed with. */
function plain(text: string): string {
  return text
    .replace(/["'`]/g, "")
    .replace(/[^\S\n]+/g, " ")
    .toLowerCase();
}

function isIn(line: string, parts: string[]): boolean {
  let from = 0;
  return parts.every((part) => {
    const found = line.indexOf(part, from);
    from = found + part.length;
    return found >= 0;
  });
}

/** Gives a test of whether one line of `output` shows an error, as a skill quotes it. */
export function errorFinder(output: string): (error: string) => boolean {
  const text = plain(output);
  return (error) => {
    const parts = plain(error)
      .split(GAP)
      .map((part) => part.trim());
    return isIn(text, parts) && text.split("\n").some((line) => isIn(line, parts));
  };
}
