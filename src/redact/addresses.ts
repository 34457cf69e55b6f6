import { textBefore } from "./sentences.ts";
import { type PatternRule, type Span, spansOf } from "./span.ts";

const FILE_ENDING =
  /\.(?:png|jpe?g|gif|svg|webp|json|ya?ml|toml|lock|md|txt|log|[cm]?[jt]sx?|css|html|patch|tgz|zip|service|x)$/;

const EMAIL: PatternRule = {
  kind: "email",
  pattern:
    /(?<![\p{L}\p{N}_.%+-])[\p{L}\p{N}_.%+-]{1,64}(?:\[bot\])?(?:@|%40)(?:[\p{L}\p{N}-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![\w-])/dgu,
  // Not a git remote, `logo@2x.png`, `pkg@1.0.0-rc.one`, a diff's `+@app.route`, or the account part of a URL.
  accept: (value, { input, index }) =>
    !/^(?:git|hg|[-+.]+)@|@v?\d+\.\d/.test(value) && !FILE_ENDING.test(value) && !input.endsWith("://", index),
};

/** Names that are the same on every machine, and dotted names in code. */
const NOT_PRIVATE =
  /^(?:(?:host|gateway)\.(?:docker|containers)|metadata\.google)\.internal$|^(?:com|org|net|io|java|jdk|sun|kotlin|this|self)\./;
const HOST_CONTEXT =
  /(?:\/\/|@|\b(?:ssh|ping|curl|host|hostname|server|resolve|ENOTFOUND|connect to|on|at)[ :=]+|HOST=| -h )$/;

function isInternalHost(value: string, { input, index }: RegExpExecArray): boolean {
  if (NOT_PRIVATE.test(value)) return false;
  if (!/\.(?:local|private|home|svc)$/i.test(value) || /\.svc\.cluster\./.test(value)) return true;
  // `config.local` is usually a file.
  const hasPort = /^:\d{2,5}\b(?!:)/.test(input.slice(index + value.length, index + value.length + 8));
  return hasPort || HOST_CONTEXT.test(textBefore(input, index, 16));
}

const HOSTS: PatternRule[] = [
  {
    kind: "host",
    pattern:
      /(?<![\w.-])(?:[a-z0-9][a-z0-9-]{0,62}\.){1,8}(?:(?:internal|corp|intranet|intra|int)(?:\.[a-z0-9-]{1,63}){0,3}\.(?:com|net|org|io|dev|co|cloud|ai|de|uk|example)|internal|corp|intranet|lan|local|localdomain|private|home|svc|home\.arpa|ts\.net|rds\.amazonaws\.com)(?![\w(-]|\.\w)/dgi,
    accept: isInternalHost,
  },
  // The private ranges, and the shared one that VPNs use.
  {
    kind: "host",
    pattern:
      /(?<![\w.-])(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d{1,3}\.\d{1,3}(?!\w|\.\d)/dg,
  },
];
const HOST_HINT = /\.(?:int|corp|lan|local|private|home|svc|ts\.net|rds\.)|\d\.\d+\.\d+\.\d/i;

/** E-mail addresses and internal hosts: private, though no credentials. */
export function addresses(text: string): Span[] {
  const spans = /@|%40/.test(text) ? spansOf(text, [EMAIL], "shape") : [];
  return HOST_HINT.test(text) ? spans.concat(spansOf(text, HOSTS, "shape")) : spans;
}
