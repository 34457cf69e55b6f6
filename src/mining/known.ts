// What an installed skill, a slash command or an instruction file already says is not proposed again.
import type { KnownText } from "../../vault-schema/finding.ts";
import type { Pattern } from "./pattern.ts";
import { keywordsOf, tokensOf } from "./prompts/words.ts";
import { plainText } from "./prose.ts";
import { share } from "./tally.ts";

/** A procedure's commands stand together. Further apart, they are a manual's list of every command there is. */
const PASSAGE_LINES = 80;

interface Line {
  tokens: string[];
  keywords: Set<string>;
}

function holdsInOrder(tokens: string[], wanted: string[]): boolean {
  let found = 0;
  for (const token of tokens) if (token === wanted[found] || token.endsWith(`/${wanted[found]}`)) found++;
  return found >= wanted.length;
}

function holdsMost(keywords: Set<string>, wanted: string[]): boolean {
  return wanted.length > 0 && share(wanted, (word) => keywords.has(word)) >= 0.8;
}

/** One test for each thing that a text must say to have said what the pattern does. */
function claimsOf({ category, steps, signature, statement, title, trigger }: Pattern): ((line: Line) => boolean)[] {
  const saysWords = (text: string): ((line: Line) => boolean) => {
    const wanted = [...keywordsOf(text)];
    return ({ keywords }) => holdsMost(keywords, wanted);
  };
  if (category === "domain-pattern")
    return [saysWords(signature[0]?.startsWith("use ") ? title.slice("Use ".length) : (statement ?? title))];

  const usual = steps.filter(({ partial, kind }) => !partial && (kind === "shell" || kind === "mcp"));
  const telling = usual.filter(({ key, specificity }) => specificity > 0 || !key.startsWith("git "));
  const commands = (telling.length > 0 ? telling : usual).map(({ key }) => {
    const wanted = tokensOf(key.replace(/^mcp:\S+\//, "")).filter((word) => word !== "run");
    return ({ tokens }: Line) => holdsInOrder(tokens, wanted);
  });
  if (category === "repeated-workflow") return commands;
  // A fix is known when its error is named, or when the corrected command is given with what corrects it.
  const [, kind, what = ""] = /^(\w+) (.*)/.exec(signature[1] ?? "") ?? [];
  const corrected = tokensOf(what);
  const saysError = saysWords(plainText(trigger.slice(-1)));
  const saysCorrection = (line: Line): boolean =>
    /^(?:add|value|program)$/.test(kind ?? "") &&
    holdsInOrder(line.tokens, corrected) &&
    commands.some((says) => says(line));
  return [...commands.slice(0, 1), (line) => saysError(line) || saysCorrection(line)];
}

function says(lines: Line[], claims: ((line: Line) => boolean)[]): boolean {
  const lastSaid = claims.map(() => Number.NEGATIVE_INFINITY);
  return lines.some((line, number) => {
    claims.forEach((claim, index) => {
      if (claim(line)) lastSaid[index] = number;
    });
    return claims.length > 0 && lastSaid.every((said) => number - said <= PASSAGE_LINES);
  });
}

export function withoutKnown(patterns: Pattern[], known: KnownText[]): Pattern[] {
  if (patterns.length === 0) return patterns;
  const texts = known.map(({ text }) =>
    text.split("\n").map((line): Line => ({ tokens: tokensOf(line), keywords: keywordsOf(line) })),
  );
  return patterns.filter((pattern) => {
    const claims = claimsOf(pattern);
    return pattern.origin === "requested" || !texts.some((lines) => says(lines, claims));
  });
}
