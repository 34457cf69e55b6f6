import { valueAt } from "./named-values.ts";
import type { Span } from "./span.ts";
import { isLiteral, isReference } from "./values.ts";

/** What leads up to a password that only its program marks as one. `-p` is a port or a flag elsewhere. */
const LEADS: [programs: string, lead: string][] = [
  [String.raw`mysql\w*|mariadb[\w-]*|7z|7za|unrar|rar`, String.raw` -p(?=\S)`],
  ["sshpass", "(?<=sshpass) -p ?"],
  [String.raw`mongo\w*|(?:docker|podman|helm|oras|skopeo|az|oc|cf|registry) login|\w+-keychain`, " -p[ =]?"],
  ["redis-cli|valkey-cli", "(?: -a| AUTH| requirepass) "],
  [String.raw`sqlcmd|bcp|isql|zip|unzip|mosquitto_\w+|ipmitool|ssh-keygen`, " -P ?"],
  ["ssh-keygen", " -N ?"],
  [String.raw`ldap\w+|add-\w+-password`, " -w ?"],
  ["openssl", " (?:-k |(?:-pass(?:in|out|word)? )pass:)"],
  ["htpasswd", String.raw`(?<=htpasswd) -[a-zA-Z]*b[a-zA-Z]* (?:\S*[./]\S* )?\S+ `],
  ["secrets? set|variable set", " (?:-b|--body|--value)[ =]"],
  ["put-parameter|keyvault", " --value[ =]"],
  ["nuget", " -k "],
  ["vault login|cargo login|add-authtoken", String.raw`(?<=login|authtoken) (?=[\w.-]{12})(?![\w-]+=|-)`],
  [
    "curl|wget|http|https|xh|smbclient",
    String.raw` (?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|-a|--auth)[ =]?["']?[^\s:"'%]{0,100}[:%](?!//)`,
  ],
];

const PROGRAM_HINT = new RegExp(String.raw`\b(?:${LEADS.map(([programs]) => programs).join("|")}) `);
const PATTERNS = LEADS.map(
  ([programs, lead]) =>
    new RegExp(String.raw`\b(?:${programs})(?= )(?:(?! && | \| )[^\n]|(?<=\\)\n){0,400}?${lead}`, "g"),
);

/** `echo VALUE | docker login --password-stdin`, and the like. */
const PIPED_IN =
  /\b(?:echo|printf)(?: -n| ["']?%s(?:\\n)?["']?)? (?=[^|\n]{1,500}\| ?(?:[^|\n]{0,200}?(?:--password-stdin|--with-token|--passphrase-fd|\bsecrets? (?:put|set|create|versions)|\benv add|chpasswd|\blogin\b)|sudo -S))/g;

/** `curl -u KEY:` sends a key as the user's name. */
const KEY_AS_USER = /(?<= -u ["']?)[\w-]{16,}(?=:["']?(?:\s|$))/g;

function spansAfter(text: string, pattern: RegExp): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = 0;
  while (pattern.test(text)) {
    const { start, end } = valueAt(text, pattern.lastIndex);
    const value = text.slice(start, end);
    // In a password's own place even the word "password" is one.
    const isSecret = isLiteral(value) || (/^[a-z]{5,}$/.test(value) && !isReference(value));
    if (isSecret && !/^[-\s]/.test(value)) spans.push({ kind: "password", start, end, evidence: "context" });
    pattern.lastIndex = end;
  }
  return spans;
}

export function commandSecrets(text: string): Span[] {
  const spans = text.includes("|") ? spansAfter(text, PIPED_IN) : [];
  if (!PROGRAM_HINT.test(text)) return spans;
  for (const { index, 0: key } of text.matchAll(KEY_AS_USER)) {
    spans.push({ kind: "key", start: index, end: index + key.length, evidence: "context" });
  }
  return spans.concat(PATTERNS.flatMap((pattern) => spansAfter(text, pattern)));
}
