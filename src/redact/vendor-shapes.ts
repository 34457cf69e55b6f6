import { ALPHANUMERIC, hasRun } from "./runs.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";

/**
 * Prefixes that vendors give their tokens. Unlike secretlint's rules these take any plausible length,
 * because a transcript often holds a token that a terminal or a host has cut short.
 */
const PREFIXES = [
  "gh[pousr]_|github_pat_|gl(?:pat|ptt|dt|rt|cbt|soat)-|ATATT|ATBB|bkua_|CCIPAT_", // code hosts and CI
  "npm_|pypi-|rubygems_|dckr_(?:pat|oat)_|AKCp|pul-|sq[apu]_", // registries and build tools
  "sk-|sk_|gsk_|hf_|r8_|xai-|pplx-|nvapi-|tvly-|lsv2_|pcsk_", // model providers
  "rk_(?:live|test)_|whsec_|sq0(?:atp|csp)-|shp(?:at|ca|pa|ss)_", // payments
  String.raw`xox[a-z]-|xapp-|xkeysib-|lin_api_|ntn_|figd_|PMAK-|SG\.`, // messaging and work tools
  String.raw`AIza|ya29\.|GOCSPX-|do[opr]_v1_|fo1_|fm2_|nfp_|rnd_|HRKU-|LTAI|tskey-`, // clouds
  String.raw`sbp_|sb_secret_|pscale_(?:tkn|pw)_|npg_|dapi|hv[sbr]\.|dp\.(?:st|pt|ct|sa)\.|AGE-SECRET-KEY-`, // data and vaults
  "sntry[su]_|glsa_|glc_|NRAK-|phx_", // monitoring
].join("|");

/** `sk-learn-tutorial` and `npm_config_cache` are words; a token's tail has a digit or mixed case in a long run. */
function hasGeneratedTail(value: string): boolean {
  const runs = value.slice(3).match(/[A-Za-z0-9]{8,}/g) ?? [];
  return runs.some(
    (run) => /\d/.test(run) || run.length >= 20 || /[A-Z]{2}.*[a-z]|[a-z].*[A-Z]{2}/.test(run.slice(0, 20)),
  );
}

/** After a URL escape such as `%3D`, a token still starts a word. */
const WORD_START = "(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{2}))";

function shape(source: string): RegExp {
  return new RegExp(`${WORD_START}(?:${source})`, "dg");
}

const SHAPES: PatternRule[] = [
  {
    kind: "token",
    pattern: shape(String.raw`(?:${PREFIXES})[\w-]{8,}(?:[.+/][\w-]{12,})*=*`),
    accept: hasGeneratedTail,
  },
  { kind: "key", pattern: shape("(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{12,}") },
  {
    kind: "jwt",
    pattern: shape(String.raw`eyJ[\w-]{8,}(?:\.[\w-]+){0,4}`),
    accept: (value) => /^eyJ(?:hb|0e|ra)|\./.test(value),
  },
  // Twilio and Mailgun keys; Telegram and Discord bots.
  { kind: "key", pattern: shape(String.raw`(?:SK|key-)[0-9a-f]{32}\b`) },
  { kind: "token", pattern: /\d{8,10}:AA[\w-]{30,}|(?<![\w-])[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/dg },
  // Some APIs take their key as the address's last part.
  { kind: "key", pattern: /\.[a-z]{2,6}\/v\d\/([0-9a-f]{32})(?![\w/-])/dg },
  // A webhook's address is its password.
  {
    kind: "token",
    pattern:
      /(?:hooks\.slack\.com\/[a-z]+|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhookb2|hooks\.zapier\.com\/hooks\/catch)\/([\w/@-]{12,})/dg,
  },
];

/** A password's hash can be cracked at leisure. */
const PASSWORD_HASH: PatternRule = {
  kind: "password",
  pattern: /\$(?:2[aby]|apr1|[156y]|argon2(?:id?|d)|scrypt|pbkdf2[\w-]{0,10})\\?\$[\w./+=,$\\]{20,200}/dg,
};

/** With no closing line, the key was cut: its body runs as far as base 64 and line breaks do. */
const PRIVATE_KEY: PatternRule = {
  kind: "private-key",
  pattern:
    /-----BEGIN[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:(?:[^-]|-(?!----))*-----END[A-Z0-9 ]{1,50}-----|[\sA-Za-z0-9+/=]*(?<!\s))/dg,
  accept: (value) => /[A-Za-z0-9+/]{12}/.test(value),
};

/** An encrypted one has headers before its body. */
const CUT_ENCRYPTED_KEY: PatternRule = {
  ...PRIVATE_KEY,
  pattern:
    /-----BEGIN[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s+[\w-]{1,20}: [^\r\n]{1,80}){1,4}[\sA-Za-z0-9+/=]*(?<!\s)/dg,
};

/** Each shape holds a run of eight letters and digits that is no ordinary word. */
const GENERATED = /[A-Za-z]*\d|[a-z]*(?:[A-Z][a-z]+)*[A-Z]{2}|[A-Za-z]{20}/y;

export function vendorShapes(text: string): Span[] {
  const spans = text.includes("PRIVATE KEY")
    ? [...spansOf(text, [PRIVATE_KEY], "shape"), ...spansOf(text, [CUT_ENCRYPTED_KEY], "guess")]
    : [];
  if (text.includes("$")) spans.push(...spansOf(text, [PASSWORD_HASH], "guess"));
  const isHinted = hasRun(text, ALPHANUMERIC, 8, GENERATED) || text.includes("eyJ");
  return isHinted ? spans.concat(spansOf(text, SHAPES, "shape")) : spans;
}
