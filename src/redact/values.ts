import { names } from "../text/word-list.ts";

/** `$TOKEN`, `${{ secrets.X }}`, `%KEY%`, `<token>`, `***`, `process.env.KEY`, `op://vault/item`. */
const REFERENCE =
  /^\\?\$(?:[{(]|[A-Z_][A-Z0-9_]*(?![a-z])|[a-z_]+\d?$|[a-z]+[A-Z][A-Za-z]*$|env:|\d$)|^(?:<[\w:. |/-]+>|\{\{|#\{|\{\w+\}|%\w+%|%s$|`|\[?REDACTED)|^(?:[*x•.…_-]+)$|^(?:process\.env|import\.meta|os\.environ|ENV\[|env[.(:]|secrets\.|var\.|op:\/\/|vault:|arn:)/;

/** What stands after `password:` or "the token is" without being one. */
const ORDINARY =
  names(`true false yes no on off none null nil undefined empty unset set string str number int bool boolean any unknown text
  optional required default auto include omit same-origin read write bearer basic token password secret key env not now
  still also too very the an in for to from that this what it wrong incorrect invalid correct valid right blank fine ok
  okay good bad weak strong long short safe secure insecure plain plaintext there here present absent gone different
  same mandatory sent kept shown hidden known reset stdin prompt ask always never`);

const PATH =
  /^(?:~|\.{1,2})?\/[\w.@-]+(?:\/[\w.@-]*)*$|^[\w./-]+\.(?:json|ya?ml|toml|txt|pem|key|env|md|[jt]sx?|py|go|rs|rb|exs?)(?::\d+)*$/;
const CODE =
  /^[A-Za-z_][\w.:]*(?:\((?:\)|["']|[A-Za-z_.]*(?:[),]|$))|\[["']|<[A-Za-z]+[>,])|^[a-z]\w*(?:\.[A-Za-z_]+)+$|^[[{(]$/;

export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

/** Whether a value in a secret's place could be the secret itself. */
export function isLiteral(value: string): boolean {
  if (value === "" || isReference(value) || ORDINARY.has(value.toLowerCase())) return false;
  return !PATH.test(value) || looksRandom(value);
}

export function isCode(value: string): boolean {
  return CODE.test(value);
}

/** For places such as prose, where most values are ordinary words, names, numbers or versions. */
export function looksLikeCredential(value: string, isPassword: boolean): boolean {
  if (!isLiteral(value) || isCode(value) || /^v?\d+(?:\.\d+)+|^\w+:\/\/|^-|^#\d+$/.test(value)) return false;
  if (/^(?:sha|md|utf|base|argon|pbkdf|aes|rsa|ed|[hre]s|oauth|x)-?\d+[a-z]{0,2}$|^\d+-[a-z]+$/i.test(value))
    return false;
  if (isPassword) return value.length >= 5 && /\d|[!@#$%^&*+=]./.test(`${value} `) && !/^\*\*/.test(value);
  if (/^[a-z]+(?:[_-][a-z]+\d?)+$|^[A-Z]+\d?(?:_[A-Z]+\d?)+$/.test(value)) return false;
  return value.length >= 8 && ((/\d/.test(value) && /[A-Za-z]/.test(value)) || looksRandom(value));
}

export function isMixed(value: string): boolean {
  return /\d/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value);
}

function share(value: string, pattern: RegExp): number {
  return 1 - value.replace(pattern, "").length / value.length;
}

/** Mixed case with little that reads as a word or a hash. Random base 62 has about a fifth of its length in such runs. */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || share(value, /[A-Z]/g) < 0.15 || share(value, /[a-z]/g) < 0.15) return false;
  return share(value, /[0-9a-f]{7,}|[A-Z]?[a-z]{4,}|[A-Z]{6,}|[/_-]/g) < 0.5;
}

/** What documentation puts in a credential's place. */
export function isExample(value: string): boolean {
  return /example|sample|dummy|fake|placeholder|change-?me|your|xxxx|\*\*\*|\.\.\.|…|^my[_-]|^(?:pass(?:word)?|secret|token|test|abc)[_-]?\d*$/i.test(
    value,
  );
}
