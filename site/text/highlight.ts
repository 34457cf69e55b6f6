// Code as runs of text with a class. Nothing here makes HTML, so the templates escape all of it.
import Prism from "prismjs";
import "prismjs/components/prism-diff.js";
import "prismjs/components/prism-go.js";
import "prismjs/components/prism-json.js";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-rust.js";
import "prismjs/components/prism-sql.js";
import "prismjs/components/prism-toml.js";
import "prismjs/components/prism-typescript.js";
import "prismjs/components/prism-yaml.js";

export interface Run {
  text: string;
  kind: string | undefined;
}

/** Some grammars take time with the square of the length. */
const LONGEST_HIGHLIGHTED = 5000;
const SHELLS = /^(?:sh|bash|zsh|shell|console)$/;

const placeholder = /<[a-z][\w:-]*>/;

/** Prism's own grammar knows only a list of programs, and takes a placeholder for two redirections. */
const COMMAND: Prism.Grammar = {
  comment: { pattern: /(^|\s)#.*/, lookbehind: true, greedy: true },
  string: { pattern: /"(?:\\.|[^"\\])*"|'[^']*'/, greedy: true, inside: { placeholder } },
  placeholder,
  function: {
    pattern: /((?:^|\n|[|;] |&& )[ \t]*(?:\w+=\S* +)*)[\w./~][\w./~-]*(?=\s|$)/,
    lookbehind: true,
    greedy: true,
  },
  property: { pattern: /(\s)--?[a-zA-Z][\w-]*/, lookbehind: true },
};

function flatten(tokens: Prism.TokenStream, kind: string | undefined): Run[] {
  if (typeof tokens === "string") return [{ text: tokens, kind }];
  return Array.isArray(tokens) ? tokens.flatMap((token) => flatten(token, kind)) : flatten(tokens.content, tokens.type);
}

export function highlight(code: string, lang: string): Run[] {
  const name = lang.toLowerCase();
  const grammar = SHELLS.test(name) ? COMMAND : Object.hasOwn(Prism.languages, name) && Prism.languages[name];
  const isKnown = typeof grammar === "object" && code.length <= LONGEST_HIGHLIGHTED;
  return flatten(isKnown ? Prism.tokenize(code, grammar) : code, undefined);
}
