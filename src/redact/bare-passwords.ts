// Passwords that no name marks, as given to a program that no rule knows. These are guesses, from a word's look and place.
import { type PatternRule, type Span, spansOf } from "./span.ts";
import { isCode, isLiteral, isMixed } from "./values.ts";

const WORD_START = String.raw`(?<=^|[\s"'\x60])`;
const WORD_END = String.raw`(?=[.,]?(?:$|[\s"'\x60\\]))`;

/** `Widget@2`, `Widget#12`, `HEAD^2`, `Test2*`, `maxSize*2`, `$Arg1`, `%2Fa`, `a=B&c=1` and `Vec2&`. */
const NOTATION =
  /@(?:v?\d+\.|v?\d\d?$|latest|next)|^[\w-]+#\d{1,3}$|^HEAD|\^[IM]|^\w+\*\d+$|^[*$%@#&^!-]|[*&]$|%[\dA-F]{2}|\$[A-Z_{]{2}|\*\*|&&|\.\w{1,5}$/;

/** Upper and lower case, a digit and a symbol: what a password policy asks for, and little else has. */
const BY_POLICY: PatternRule = {
  kind: "password",
  pattern: new RegExp(String.raw`${WORD_START}(?=[\w.~+-]{0,40}[!@#$%^&*])[\w.~+?!@#$%^&*-]{8,64}?${WORD_END}`, "dg"),
  accept: (value) => isMixed(value) && !NOTATION.test(value),
  hint: /[A-Za-z0-9][!@#$%^&*][\w!@#$%^&*]|[A-Za-z0-9][!#$%](?:$|[\s"'`\\.,])/,
};

/** `Passw0rd1`, `secret123`. */
const SELF_NAMED: PatternRule = {
  kind: "password",
  pattern: new RegExp(
    String.raw`${WORD_START}[a-z]{0,12}(?:p[a4]ss(?:w[o0]rd)?|s[e3]cr[e3]t)(?:\d{3,6}|(?<=rd)\d{1,2})!?${WORD_END}`,
    "dgi",
  ),
  hint: /(?:ss|[e3]t)\d{3}|rd\d/i,
};

/** A command's, script's or function's name that says that an account or its secret comes next. */
const ACCOUNT_VERB =
  /(?:log-?[io]n|sign-?in|auth(?:enticate)?|passw(?:or)?d|passphrase|_pw|secret|credentials?|unlock|keyring|connect|register|(?:add|create|new|make|seed)[-_:]?(?:super)?(?:user|admin|account)|users?[-_: ]?(?:add|create))(?:\.[a-z]{2,3})?(?:(?= )|\((?=["']))/gi;
/** An account's name, with the password beside it. */
const ACCOUNT =
  /(?:(?<![\w./-])(?:admin|root)|@[\w-]{1,63}\.[a-z]{2,12}|\/user:\S{1,60})["']?(?:,| \/| and)? (?=\S{6})/g;
/** As often a port, a package or a profile, so it must mix cases and digits, and not as `Build2Output` does. */
const OPTION: PatternRule = {
  kind: "password",
  pattern: / (?:-[pP] |\/p:)["']?([^\s"'\\]{7,64})/dg,
  accept: (value) => isMixed(value) && mayBePassword(value) && !/^(?:[A-Z][a-z]*\d{0,3})+$/.test(value),
};
const ARGUMENT = /,? *(?:\\{0,7}"([^"\n\\]{1,100})\\{0,7}"|'([^'\n]{1,100})'|([^\s"'`\\]{1,100}))/dy;
const MOST_ARGUMENTS = 4;

/** Names with a number in them: `web-01`, `x86_64`, `OAuth2`, `v1.2`, `db1:5432`, `30min`, a commit. */
const NUMBERED_NAME =
  /^[\w.]+(?:[-_.:][\w.]+)+$|^[A-Za-z]+\d$|^\d+[A-Za-z]*$|^[\da-f]{7,12}$|^[\da-f]{40}(?:[\da-f]{24})?$|^[A-Z]+\d+$/;

function mayBePassword(value: string): boolean {
  if (value.length < 7 || !/\d/.test(value) || !/[A-Za-z].*[A-Za-z]/.test(value)) return false;
  if (/[\s/=<>()[\]{}|,;:\x80-\uffff]/.test(value) || NOTATION.test(value) || NUMBERED_NAME.test(value)) return false;
  return isLiteral(value) && !isCode(value);
}

/** The arguments after each match, as far as its command goes, that may be a password. */
function argumentsAfter(text: string, lead: RegExp, most: number): Span[] {
  const spans: Span[] = [];
  for (const { index, 0: found } of text.matchAll(lead)) {
    ARGUMENT.lastIndex = index + found.length;
    for (let count = 0, previous = ""; count < most; count++) {
      const [start, end] = ARGUMENT.exec(text)?.indices?.findLast(Boolean) ?? [0, 0];
      const value = text.slice(start, end).replace(/[.,);]+$/, "");
      if (/^(?:[|&#]*|the|an?|in|for|on|of|and|is|with)$/.test(value)) break;
      // A long option's name says what its value is.
      if (!previous.startsWith("--") && mayBePassword(value))
        spans.push({ kind: "password", start, end: start + value.length, evidence: "guess" });
      previous = value;
    }
  }
  return spans;
}

export function barePasswords(text: string): Span[] {
  if (!/\d/.test(text)) return [];
  return [
    ...spansOf(text, [BY_POLICY, SELF_NAMED, OPTION], "guess"),
    ...argumentsAfter(text, ACCOUNT_VERB, MOST_ARGUMENTS),
    ...argumentsAfter(text, ACCOUNT, 1),
  ];
}
