// Operands that nothing names, and so are not redacted, yet look as if a person chose them as a password.
import { isReference, looksRandom } from "./values.ts";

const WORD = /(?:"[^"\n]*"|'[^'\n]*'|[^\s"';|()])+|[;|\n()]/g;
const SEPARATOR = /^(?:[;|\n()]|&&?)$/;

/** Programs whose operands are files, patterns, revisions or packages. */
const TAKES_NAMES =
  /^(?:git|jj|hg|[ef]?grep|rg|ag|find|fd|sed|awk|jq|yq|cd|ls|cat|head|tail|wc|diff|mkdir|touch|cp|mv|rm|ln|chmod|tar|which|man|pgrep|apt|apt-get|brew|pip3?|pytest|vitest|jest|mocha|rspec|phpunit|ctest|tsc)$/;
const TOOLCHAIN = /(?:^|\/)(?:npm|pnpm|yarn|bun|npx|go|cargo|dotnet|mix|swift|uv|poetry|python3?|gradlew?|mvnw?)$/;
/** After one of these words, a toolchain takes the names of tests or packages. */
const LEADS_TO_NAMES = /^(?:test|tests|nextest|unittest|pytest|vitest|jest|bench|install|uninstall)$/;
/** An option or a variable that says that its value is something else. */
const SAYS_WHAT =
  /(?:name|user|id|tag|label|title|branch|base|ref|rev|version|target|platform|arch|os|image|model|profile|config|configuration|scheme|preset|filter|grep|pattern|class|suite|tests?|project|package|module|lib|features?|format|encoding|locale|type|env|region|zone|host|db|database|table|dir|file|path|out|output|message|milestone)$/i;

/** Platforms, runtimes and algorithms, which are written with their number. */
const NUMBERED_TECHNOLOGY =
  /^(?:utf|latin|iso|cp|win|windows|mingw|msvc|vs|linux|darwin|macos|ios|android|ubuntu|debian|centos|fedora|alpine|rhel|amd|arm|armv|aarch|riscv|wasm|ppc|python|py|pypy|node|nodejs|java|jdk|openjdk|ruby|php|perl|lua|go|gcc|clang|llvm|cuda|cu|net|netcoreapp|dotnet|es|ecma|chrome|firefox|safari|iphone|pixel|postgres|postgresql|pg|mysql|redis|mongo|sqlite|base|sha|md|crc|aes|rsa|ed|curve|secp|prime|blake|argon|pbkdf|int|uint|float|bfloat|rfc|pep|http|oauth|tls|ipv|gpt|llama|resnet|flake|route)v?\d+[a-z]{0,2}\d?$/i;
/** One of a series: `worker01`, `Phase12`, `issue4821`. */
const NUMBERED_THING =
  /^(?:issue|bug|pr|ticket|task|step|phase|stage|sprint|week|day|part|chapter|level|round|batch|run|job|build|release|version|rev|case|test|migration|worker|server|host|web|app|db|shard|replica|cluster|node|port|disk|device|emulator|sample|example|demo|user|client|tenant|team|group|item|page|table|model|epoch|seed|checkpoint)s?\d+$/i;

/** A hash or an id, an amount with its unit, a time, a constant such as `ES2022`, or a target such as `x86_64`. */
const NOTATION = /^(?:0x)?[\da-f-]+$|^v?[\d._-]+[a-z]{0,5}\d{0,2}$|^[\dTZ:-]+$|^[A-Z]{1,5}[\d_-]+[A-Z]?$/;
/** A path, a file, an address, a pattern, an expansion, or a package or an issue with its number. */
const STRUCTURE =
  /[\s/\\<>[\]{}:,=`]|\.\w{1,10}$|^[-+.~@#%^*$]|\*$|\$[A-Z_]{2}|@(?:[v^~]?\d\d?(?:\.|$)|latest|next)|^HEAD/;

export function looksChosen(word: string): boolean {
  if (word.length < 6 || word.length > 64 || !/\p{L}.*\p{L}/u.test(word)) return false;
  if (isReference(word) || STRUCTURE.test(word) || NOTATION.test(word)) return false;
  if (NUMBERED_TECHNOLOGY.test(word) || NUMBERED_THING.test(word)) return false;
  if (/[!@#$%^&*?]/.test(word)) return !/^[a-z-]+#\d+$/.test(word) && /[\d\p{Lu}]/u.test(word);
  // Short words in camel case, as in a task's name, look like chance too.
  if (!/\d/.test(word)) return looksRandom(word) && !/^[a-z]{3,}(?:[A-Z][a-z]{2,})+$/.test(word);
  // Parts make a name (`web-01`, `fix_1234`), unless they are a capitalised word and a long number.
  if (/[-_.+]/.test(word)) return /^(?:\p{Lu}\p{Ll}{2,}[-_.]){1,3}\d{2,6}$/u.test(word) || looksRandom(word);
  // A word or a few, then a number. Names of classes and tests end in what they are, or say so first.
  if (/^\p{L}{4,}\d{2,8}$/u.test(word))
    return !/^(?:Test|test[A-Z])|(?:Test|Spec|Error|Issue|Bug|Migration|V)\d/.test(word);
  if (/^\p{L}+\d$/u.test(word)) return /^\p{Lu}?\p{Ll}{6,}\d$/u.test(word);
  if (/^\d{2,4}\p{Lu}?\p{Ll}{5,}$/u.test(word)) return true;
  // Digits inside: `s3cr3t` and `Hq7vN3mZ`, but not `OAuth2Client`, `Base64Encoder`, `i18next` or `k8sctl`.
  if (/^(?:[A-Za-z][A-Z]*[a-z]*\d{0,4})(?:[A-Z]+[a-z]{2,}\d{0,4}|V\d)+$/.test(word)) return false;
  const numbers = word.match(/\d+/g)?.length ?? 0;
  return numbers > 1 || /[a-z]{2}[0134][a-z]{2}/.test(word) || /[a-z][A-Z].*[a-z][A-Z]/.test(word);
}

/** The words of a command line that are not redacted and may yet be a password, as in `./sync prod Summer2024`. */
export function possiblePasswords(command: string): string[] {
  const found = new Set<string>();
  let program = "";
  let takesNames = false;
  let option = "";
  for (const [written] of command.matchAll(WORD)) {
    if (SEPARATOR.test(written)) {
      [program, takesNames, option] = ["", false, ""];
      continue;
    }
    const word = written.replace(/["']/g, "");
    const [, name, assigned] = /^([\w.-]+)=(.*)$/s.exec(word) ?? [];
    if (program === "" && name === undefined) {
      program = word;
      takesNames = TAKES_NAMES.test(word);
      continue;
    }
    // `account:password` is judged by its second half.
    const value = (assigned ?? word).replace(/^[a-z][\w.-]*:(?=[^:]+$)/, "");
    if (!takesNames && !SAYS_WHAT.test(name ?? option) && looksChosen(value)) found.add(value);
    takesNames ||= TOOLCHAIN.test(program) && LEADS_TO_NAMES.test(word);
    option = word.startsWith("--") && name === undefined ? word : "";
  }
  return [...found];
}
