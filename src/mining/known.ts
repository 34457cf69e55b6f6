// What an installed skill, a slash command or an instruction file already says is not proposed again.
import type { KnownText } from "../../vault-schema/finding.ts";
import { groupBy, share } from "../../vault-schema/tally.ts";
import { keywordsOf, tokensOf } from "../text/keywords.ts";
import { plainText } from "../text/series.ts";
import type { Pattern, ProcedureStep } from "./pattern.ts";
import { isEverydayOption } from "./templates/procedure-step.ts";

/** A procedure's commands stand together. Further apart, they are a manual's list of every command there is. */
const PASSAGE_LINES = 80;
const SAME_WORDS = 0.8;
const AGAINST = /^(?:no|not|never|don'?t|avoid|instead|rather|over)$/;

/** One thing that a text must say. All text here is in lower case. */
interface Claim {
  /** A quick test, which spares splitting most texts into words. */
  mayBeIn: (text: string) => boolean;
  isIn: (line: string) => boolean;
}

function commandClaim(command: string): Claim {
  const wanted = tokensOf(command).filter((word) => word !== "run");
  const isIn = (line: string): boolean => {
    let found = 0;
    for (const token of tokensOf(line)) if (token === wanted[found] || token.endsWith(`/${wanted[found]}`)) found++;
    return found >= wanted.length;
  };
  return { mayBeIn: (text) => wanted.every((word) => text.includes(word)), isIn };
}

function literalClaim(word: string): Claim {
  const isIn = (text: string): boolean => text.includes(word);
  return { mayBeIn: isIn, isIn };
}

/** A line that only names both, as a list of tools does, prefers neither. */
function choiceClaim(wanted: string, unwanted: string): Claim {
  const isIn = (line: string): boolean => {
    const words = tokensOf(line);
    const isRuledOut = (word: string, at: number): boolean =>
      word === unwanted && words.slice(Math.max(0, at - 3), at).some((before) => AGAINST.test(before));
    return words.includes(wanted) && words.some(isRuledOut);
  };
  return { mayBeIn: (text) => text.includes(wanted) && text.includes(unwanted), isIn };
}

function wordsClaim(sentence: string): Claim {
  const wanted = [...keywordsOf(sentence)];
  const isIn = (line: string): boolean => {
    const keywords = keywordsOf(line);
    return share(wanted, (word) => keywords.has(word)) >= SAME_WORDS;
  };
  return { mayBeIn: (text) => share(wanted, (word) => text.includes(word)) >= SAME_WORDS, isIn };
}

/** The options, variables and files that make a procedure this project's own. */
function particularClaims({ steps }: Pattern): Claim[] {
  return steps.flatMap(({ kind, text, specificity, partial }) => {
    if (partial && specificity < 0.45) return [];
    const words = kind === "shell" ? text.split(" ").filter(isParticular) : [text];
    const constants = words.flatMap((word) => word.replace(/["']/g, "").split(/<[\w-]+>/, 1));
    return constants.map((word) => literalClaim(word.toLowerCase()));
  });
}

function isParticular(word: string, index: number): boolean {
  if (word.startsWith("-")) return !isEverydayOption(word.replace(/=.*/s, ""));
  return /^[A-Z_]+=/.test(word) || (index > 0 && /^["']?@?[\w.-]+\/\w/.test(word));
}

function formClaims({ text, folder }: ProcedureStep): Claim[] {
  return [commandClaim(text.replace(/<[\w-]+>/g, "")), ...(folder ? [literalClaim(folder.toLowerCase())] : [])];
}

function commandClaims({ steps }: Pattern): Claim[] {
  const usual = steps.filter(
    ({ partial, kind, specificity }) => (!partial || specificity >= 0.6) && (kind === "shell" || kind === "mcp"),
  );
  // Instructions say "commit and push" in words.
  const telling = usual.filter(({ key, specificity }) => specificity > 0 || !key.startsWith("git "));
  return (telling.length > 0 ? telling : usual).map(({ key }) => commandClaim(key.replace(/^mcp:\S+\//, "")));
}

/** The ways in which a text may have said what the pattern does. Each way is a list of claims, all of which it must make. */
function waysToSay(pattern: Pattern, isGeneral: boolean): Claim[][] {
  const { category, signature, statement, title, trigger, steps } = pattern;
  // A command is told only where its wrapper, folder, variables and options are.
  if (pattern.line?.section === "commands") return [steps.slice(0, 1).flatMap(formClaims)];
  // Any skill about releases names `npm publish`. It replaces this project's only if it has the particulars too.
  if (category === "repeated-workflow")
    return [[...commandClaims(pattern), ...(isGeneral ? particularClaims(pattern) : [])]];
  if (category === "domain-pattern") {
    const [, wanted, unwanted] = /^use (\S+)\nnot (\S+)/.exec(signature.join("\n")) ?? [];
    return [[wanted && unwanted ? choiceClaim(wanted, unwanted) : wordsClaim(statement ?? title)]];
  }
  const errorAndFix = [wordsClaim(plainText(trigger.slice(-1))), ...commandClaims(pattern).slice(0, 1)];
  const [, kind, correction] = /^(add|value|program) (.+)/.exec(signature[1] ?? "") ?? [];
  const key = steps.at(-1)?.key;
  if (!kind || !key || isGeneral) return [errorAndFix];
  // An agent that is given the corrected command does not meet the error.
  return [errorAndFix, [commandClaim(`${key} ${correction}`)], [commandClaim(`${correction} ${key}`)]];
}

function says(text: string, claims: Claim[]): boolean {
  if (claims.length === 0 || !claims.every(({ mayBeIn }) => mayBeIn(text))) return false;
  const lastSaid = claims.map(() => Number.NEGATIVE_INFINITY);
  return text.split("\n").some((line, number) => {
    claims.forEach(({ mayBeIn, isIn }, index) => {
      if (mayBeIn(line) && isIn(line)) lastSaid[index] = number;
    });
    return lastSaid.every((said) => number - said <= PASSAGE_LINES);
  });
}

export function withoutKnown(patterns: Pattern[], known: KnownText[]): Pattern[] {
  if (patterns.length === 0 || known.length === 0) return patterns;
  const byReach = groupBy(known, ({ general }) => general === true);
  const lowered = [...byReach].map(([isGeneral, own]) => ({
    isGeneral,
    texts: own.map(({ text }) => text.toLowerCase()),
  }));
  const isKnown = (pattern: Pattern): boolean =>
    lowered.some(({ isGeneral, texts }) =>
      waysToSay(pattern, isGeneral).some((claims) => texts.some((text) => says(text, claims))),
    );
  return patterns.filter((pattern) => pattern.origin === "requested" || !isKnown(pattern));
}
