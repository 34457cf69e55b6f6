import { valueAt } from "./named-values.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";
import { isLiteral, isReference } from "./values.ts";

/** What leads up to a password that only its program marks as one. `-p` is a port or a flag elsewhere. */
const LEADS: [programs: string, lead: string, evidence?: Span["evidence"]][] = [
  [String.raw`mysql\w*|mariadb[\w-]*|7z|7za|unrar|rar`, String.raw` -p(?=\S)`],
  ["sshpass", "(?<=sshpass) -p ?"],
  [String.raw`mongo\w*|(?:docker|podman|helm|oras|skopeo|az|oc|cf|registry) login|-keychain`, " -p[ =]?"],
  ["redis-cli|valkey-cli", "(?: -a| AUTH| requirepass) "],
  [String.raw`sqlcmd|bcp|isql|zip|unzip|mosquitto_\w+|ipmitool|ssh-keygen`, " -P ?"],
  ["ssh-keygen", " -N ?"],
  [String.raw`ldap\w+|add-\w+-password`, " -w ?"],
  ["openssl", " (?:-k |(?:-pass(?:in|out|word)? )pass:)"],
  ["htpasswd", String.raw`(?<=htpasswd) -[a-zA-Z]*b[a-zA-Z]* (?:\S*[./]\S* )?\S+ `],
  ["secrets? set|variable set", " (?:-b|--body|--value)[ =]"],
  ["put-parameter|keyvault", " --value[ =]"],
  ["nuget", " -k "],
  ["codecov", " -t "],
  ["poetry|composer", String.raw` http-basic\.\S+ \S+ `],
  ["bundle config", String.raw` [\w-]+\.[\w.-]+ [\w.-]+:`],
  ["sqlplus|expdp|impdp", String.raw` \w+/(?!\S*\.sql)`],
  ["mc alias", String.raw` https?:\S+ \S+ `],
  ["ConvertTo-SecureString", "(?<=SecureString)(?: -String)? "],
  ["nmcli", " password "],
  ["net user", String.raw`(?<=user) \S+ (?!/)`],
  ["rabbitmqctl", String.raw` (?:add_user|change_password) \S+ `],
  ["mvnw?|gradlew?|sonar-scanner", String.raw` -Dsonar\.login=`],
  [
    "vault login|cargo login|snyk auth|add-authtoken",
    String.raw`(?<=login|auth|authtoken) (?=[\w.-]{12})(?![\w-]+=|-)`,
  ],
  [
    "curl|wget|http|https|xh|smbclient",
    String.raw` (?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|-a|--auth)[ =]?["']?[^\s:"'%]{0,100}[:%](?!//)`,
  ],
  [String.raw`snmp\w+`, " -[cAX] ?", "guess"],
  ["wpa_passphrase", String.raw`(?<=passphrase) (?:"[^"\n]*"|\S+) `, "guess"],
  ["mosquitto_passwd", String.raw` -b \S+ \S+ `, "guess"],
  ["user-secrets set", String.raw`(?<=set) \S+ (?!-)`, "guess"],
  ["secrets? (?:put|set|create)|env add|password-stdin|with-token|chpasswd", " <<< ?", "guess"],
  ["useradd|usermod", " -p ?", "guess"],
];

const PROGRAM_HINT = new RegExp(String.raw`\b(?:${LEADS.map(([programs]) => programs).join("|")}) `, "g");
const PATTERNS = LEADS.map(([programs, lead, evidence]) => ({
  evidence,
  program: new RegExp(`(?:${programs}) `),
  pattern: new RegExp(String.raw`\b(?:${programs})(?= )(?:(?! && | \| )[^\n]|(?<=\\)\n){0,400}?${lead}`, "g"),
}));

/** `echo VALUE | docker login --password-stdin`, and the like. */
const PIPED_IN =
  /\b(?:echo|printf)(?: -n| ["']?%s\r*["']?)? (?=[^|\n]{1,500}\| ?(?:[^|\n]{0,200}?(?:--password-stdin|--with-token|--passphrase-fd|\bsecrets? (?:put|set|create|versions)|\benv add|chpasswd|\blogin\b)|sudo -S))/g;

const PIPED_TO_PASSWD = /\b(?:echo|printf)(?: -n)? (?=[^|\n]{1,500}\|[^|\n]{0,200}?passwd\b)/g;

/** Whatever goes into a secret store is a secret, under any name. */
const SECRET_STORE = /\bsecrets? (?:set|put|create|generic)\b/;
const STORED = /(?: |--from-literal=)["']?[A-Za-z_][\w.-]{0,80}=/g;

/** For any program: a key as the user's name with no password, an id with a long password, or `-p` right after a user. */
const USER_OPTION: PatternRule[] = [
  { kind: "key", pattern: / -u ["']?([\w-]{16,})(?=:["']?(?:\s|$))/dg },
  {
    kind: "password",
    pattern: / (?:-u|--user)[ =]["']?[\w.@-]{1,80}[:,]([^\s"'\\]+)/dg,
    // `docker run -u app:staff` names a group.
    accept: (value) => value.length >= 8 && isLiteral(value),
  },
  {
    kind: "password",
    pattern: / (?:-[uU]|--user(?:name)?)[ =]\S{1,80} -[pP] ["']?([^\s"'\\]+)/dg,
    accept: (value) => isLiteral(value) && !/^[\d.:]+(?:\/\w+)?$|^[-$]/.test(value),
  },
];

function spansAfter(text: string, pattern: RegExp, evidence: Span["evidence"] = "context", from = 0): Span[] {
  const spans: Span[] = [];
  pattern.lastIndex = from;
  while (pattern.test(text)) {
    const { start, end } = valueAt(text, pattern.lastIndex);
    const value = text.slice(start, end);
    // In a password's own place even the word "password" is one.
    const isSecret = isLiteral(value) || (/^[a-z]{5,}$/.test(value) && !isReference(value));
    if (isSecret && !/^[-\s]/.test(value)) spans.push({ kind: "password", start, end, evidence });
    pattern.lastIndex = end;
  }
  return spans;
}

export function commandSecrets(text: string): Span[] {
  const named = text.match(PROGRAM_HINT)?.join("");
  const leads = named ? PATTERNS.filter(({ program }) => program.test(named)) : [];
  const spans = leads.flatMap(({ pattern, evidence }) => spansAfter(text, pattern, evidence));
  if (text.includes("|")) spans.push(...spansAfter(text, PIPED_IN), ...spansAfter(text, PIPED_TO_PASSWD, "guess"));
  const store = SECRET_STORE.exec(text);
  if (store) {
    const lineEnd = `${text}\n`.indexOf("\n", store.index);
    spans.push(...spansAfter(text.slice(0, lineEnd), STORED, "context", store.index));
  }
  return / -[uU] | --user/.test(text) ? spans.concat(spansOf(text, USER_OPTION, "context")) : spans;
}
