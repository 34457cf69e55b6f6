import { names } from "../text/word-list.ts";
import type { SecretKind } from "./span.ts";

/** Text without one of these holds no secret's name. */
export const NAME_HINT =
  /pass|pw|psk|secret|token|key|auth|cred|cookie|sig|salt|sessi|pat\b|bearer|jwt|mnemonic|phrase/i;

const WORDS: [SecretKind, RegExp][] = [
  [
    "password",
    /(?:password|passwd|passphrase|passcode)\d?$|^(?:pg|db|ssh|store|key|redis|smtp|require|root|admin|user)?(?:pass|pwd|pw|psk)$/,
  ],
  ["secret", /secret$|^(?:credentials?|creds|salt|sig|signature|mnemonic|seedphrase)$/],
  ["token", /token$|^(?:auth|authorization|bearer|rediscli|pat|jwt)$/],
  ["key", /^(?:api|access|secret|private|auth|app|license|master)key$/],
  ["cookie", /^(?:cookie|j?sessionid|phpsessid)$/],
];

/** A key is a secret only if a word before it says so: not a `cache_key` or a `primaryKey`. */
const SECRET_KEYS =
  /^(?:api|access|secret|private|signing|encryption|master|license|auth|account|client|app|admin|service|role|shared|subscription|deploy|session|write|hmac|functions|stripe)$/;
const PLAIN_KEYS =
  /^(?:public|publishable|primary|foreign|cache|sort|partition|idempotency|project|issue|object|s3|storage)$/;

/** After the secret word, these name something about a secret: `TOKEN_FILE`, `passwordMinLength`. */
const ABOUT =
  names(`file files path dir url uri endpoint host port domain name names id ids arn ref type kind mode method provider count
  limit budget usage cost size length len min max ttl timeout expiry expires expiration at stdin env var header prefix
  field enabled disabled required policy format sock socket user username email helper store source rate error errors
  status state page index command cmd scope scopes issuer audience version rounds algorithm alg through thru manager`);

export function isAboutSecret(word: string): boolean {
  return ABOUT.has(word);
}

/** As in `token.go:18:`. */
const FILE_NAME = /\.(?:[cm]?[jt]sx?|go|rs|py|rb|exs?|java|kt|cs|php|swift|c|h|cpp|sh|md|json|ya?ml|toml|txt)$/;

/** What a variable, option, header or field with this name holds, if that is a secret. */
export function kindOfName(name: string): SecretKind | undefined {
  if (!NAME_HINT.test(name) || /^(?:OLD)?PWD$|^-*(?:no|skip|ask|has|is|max|next)[-_A-Z]/.test(name)) return undefined;
  if (FILE_NAME.test(name)) return undefined;
  const words = name.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());
  const isVariable = /^[A-Z][A-Z0-9]*_[A-Z0-9_]+$/.test(name);
  for (let index = words.length - 1; index >= 0; index--) {
    const word = words[index] ?? "";
    const before = words[index - 1] ?? "";
    // `X-Amz-Signature` signs a URL; a `functionSignature` is public.
    if (ABOUT.has(word) || (word === "signature" && !/^(?:amz|goog|)$/.test(before))) return undefined;
    if (word === "key" && (SECRET_KEYS.test(before) || (isVariable && !PLAIN_KEYS.test(before)))) return "key";
    const kind = WORDS.find(([, pattern]) => pattern.test(word))?.[0];
    if (kind) return kind;
  }
  return undefined;
}

/** Names that as often mean something else (`PASS: 12`, `auth: oidc`), so their value must look the part. */
export function isAmbiguous(name: string): boolean {
  return (
    /^-*(?:pass|pw|pat|sig|signature|salt|jwt|auth|cookie|creds|credentials?|key)$/i.test(name) ||
    /auth[_.-]?(?!.*(?:token|key|secret|pass|orization))[a-z]/i.test(name)
  );
}
