// The places in which PowerShell, .NET and the programs of Windows take a secret.
import { commandSecrets } from "./command-secrets.ts";
import { kindOfName } from "./secret-names.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";
import { isReference } from "./values.ts";

const MAY_APPLY = /env:|\$\w+ ?=|-(?:secure|secret |variable )|kcredential|getbytes|certutil|\.(?:exe|cmd)\b|["'] ?\|/i;

/** A string with PowerShell's escapes, or else a bare word. The group that matches is the value. */
const STRING = String.raw`(?:'((?:[^'\n]|''){1,500})'|"((?:[^"\`\n]|\`.|""){1,500})")`;
const VALUE = String.raw`(?:["']((?<=')(?:[^'\n]|''){1,500}|(?<=")(?:[^"\`\n]|\`.|""){1,500})|([^\s"'$@(;|-][^\s;|)]{0,500}))`;
const SWITCHES = "(?: +-(?:AsPlainText|Force|String))*";
const READS_SECRET = String.raw`ConvertTo-SecureString|Set-Secret|[^|\n]{0,200}?(?:--password-stdin|--with-token|\bsecrets? (?:put|set|create)|\blogin\b)`;

const isNoReference = (value: string): boolean => !isReference(value) && !/^\$\w+$/.test(value);

function rule(source: string, isSecret: (before: string) => boolean = () => true): PatternRule {
  return {
    kind: "password",
    pattern: new RegExp(source, "dgi"),
    accept: (value, [whole]) => isNoReference(value) && isSecret(whole.slice(0, whole.lastIndexOf(value))),
  };
}

const namesSecret = (before: string): boolean =>
  kindOfName(/(?:env:[\\\r]*|-Name +["']?|\$)(\w+)\W*(?:-Value\W*)?$/i.exec(before)?.[1] ?? "") !== undefined;

const RULES: PatternRule[] = [
  rule(`ConvertTo-SecureString${SWITCHES} +${VALUE}`),
  rule(String.raw`(?<=(?:^|[;(=&|\n]|Write-Output) *)${STRING}(?= *\| *(?:${READS_SECRET}))`),
  rule(String.raw`NetworkCredential(?:\]::new)? ?\([^,\n]{1,200}, *${STRING}`),
  rule(String.raw`GetBytes\(["'][\w.@$-]{0,80}:([^"'\n]{4,500})`),
  rule(String.raw`Set-Secret [^\n;|]{0,200}?-Secret +${VALUE}`),
  rule(String.raw`certutil(?:\.exe)? [^\n;|]{0,200}?(?<= )-p +${VALUE}`),
  // The other rules end a string at the quote that PowerShell doubles or escapes.
  rule(String.raw`\$(?:\{env:\w+\}|pw) *= *${STRING}`, namesSecret),
  rule(String.raw`\$(?:env:)?\w+ *= *(?=[^\n]{1,500}?(?:\w''|\`"|\w""))${STRING}`, namesSecret),
  rule(String.raw`-(?:Item|Variable) [^\n;|]{1,120}? -Value +${VALUE}`, namesSecret),
];

const SUFFIX = /\.(?:exe|cmd)["']?(?= )/gi;

export function windowsSecrets(text: string): Span[] {
  if (!MAY_APPLY.test(text)) return [];
  // `mysql.exe` takes its password where `mysql` does.
  const plain = text.replace(SUFFIX, (suffix) => " ".repeat(suffix.length));
  const ofPrograms = plain === text ? [] : commandSecrets(plain);
  return [...spansOf(text, RULES, "guess"), ...ofPrograms.map((span): Span => ({ ...span, evidence: "guess" }))];
}
