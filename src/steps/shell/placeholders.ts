/** `<branch>`, `<redacted:token>`, `<your name>`, `<patch|minor>`; not `<<EOF`, `<in >out` or `<in 2>err`. */
const PLACEHOLDER = /(?<!<)<[A-Za-z][\w:./|-]{0,60}(?: [A-Za-z][\w-]{0,20}){0,3}>/g;

/** Unicode noncharacters stand in for the operators, one for one, so that offsets hold. */
const OPERATORS = "<>| ";
const STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3";
const STAND_IN = /[\ufdd0-\ufdd3]/g;

/** Makes each placeholder an ordinary word to the parser, which would read it as two redirections. */
export function hidePlaceholders(source: string): string {
  if (!/[<\ufdd0-\ufdd3]/.test(source)) return source;
  return source
    .replace(STAND_IN, "")
    .replace(PLACEHOLDER, (found) => found.replace(/[<>| ]/g, (mark) => STAND_INS.charAt(OPERATORS.indexOf(mark))));
}

export function showPlaceholders(text: string): string {
  if (text.search(STAND_IN) < 0) return text;
  return text.replace(STAND_IN, (mark) => OPERATORS.charAt(STAND_INS.indexOf(mark)));
}

/** The placeholders in a command's text, brackets included, in order. */
export function placeholdersIn(text: string): string[] {
  return text.match(PLACEHOLDER) ?? [];
}
