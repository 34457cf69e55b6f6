// What to call a value that varies: by its option, by what the values look like, or by the command that takes it.
import { share, unique } from "../../../vault-schema/tally.ts";
import { looksLikePath } from "../../steps/files.ts";
import type { CheckKind } from "../../steps/index.ts";
import { actsOnRepository } from "../../steps/key.ts";
import { wordsOf } from "../../steps/verbs.ts";
import { READING_QUERY, WRITES } from "../../steps/writes.ts";
import { hasRole, rowsOf } from "../../tools/index.ts";
import { NAMES_ONE_FILE } from "./cells.ts";

export const VERSION = /(?<!\d\.?)\d+\.\d+\.\d+(?:-(?:\d+|(?:alpha|beta|rc|dev|pre|next)[.\d]*)\b)?(?!\.?\d)/;
export const ENVIRONMENT_WORD =
  /(?<![a-z])(?:dev|development|test|qa|uat|stage|staging|preview|preprod|prod|production|sandbox|canary|local)(?![a-z])/;
const ENVIRONMENT = new RegExp(`^${ENVIRONMENT_WORD.source}$`);

/** Options whose value is written anew each time. */
const PROSE_OPTION = /^--(message|title|body|notes|description|comment|summary|subject|reason)=?$/;
const SHORT_OPTIONS = rowsOf("optionBlanks");
const OPERANDS = rowsOf("operandBlanks");

const SHAPES: [value: RegExp, name: string][] = [
  [ENVIRONMENT, "environment"],
  [/^@[\w.-]+\/[\w-]+$/, "package"],
  [/^https?:\/\//, "url"],
  [/^(?=.*\d)(?=.*[a-f])[\da-f]{7,64}$/, "commit"],
  [/^\d{4}-\d\d-\d\d$/, "date"],
  [/^[A-Z]{2,10}-\d+$/, "ticket"],
  [/^(?:patch|minor|major)$/, "bump"],
  [/^[a-z]{2}[_-][A-Z]{2}$/, "locale"],
  [/^(?:feat|feature|fix|bugfix|hotfix|chore|release)\/[\w.-]+$/, "branch"],
];

function takesMessage(key: string): boolean {
  const isListed = SHORT_OPTIONS.some(([command, , name]) => name === "message" && command.test(key));
  return isListed || hasRole(key.split(" ", 1)[0] ?? "", "versionControl");
}

export interface Place {
  key: string;
  /** The option or variable that the value belongs to, or the option just before it. */
  option?: string;
  /** How many operands come before it, apart from options' values. */
  position: number;
  values: string[];
  /** The values are the branch that was checked out. */
  isBranch: boolean;
  check?: CheckKind;
  /** Its option or variable is what cured an error. */
  isNeeded?: boolean;
}

export function proseName(key: string, option = ""): string | undefined {
  if (/^-[a-z]{0,3}m$/.test(option) && takesMessage(key) && key !== "git branch -m") return "message";
  if (/^(?:gh|glab) (?:pr|mr|issue|release) /.test(key) && /^-[tbn]$/.test(option))
    return option === "-t" ? "title" : "body";
  return PROSE_OPTION.exec(option)?.[1];
}

export function nameByShape(values: string[]): string | undefined {
  return SHAPES.find(([shape]) => share(values, (value) => shape.test(value)) >= 0.7)?.[1];
}

/** Numbers, or short codes behind one prefix: `shop-4f2`, `shop-x9.1`. */
function isId(values: string[]): boolean {
  const prefix = /^[\w-]+-(?=[\w.]{1,8}$)/.exec(values[0] ?? "")?.[0] ?? "";
  const codes = values.map((value) => (value.startsWith(prefix) ? value.slice(prefix.length) : ""));
  return prefix === ""
    ? codes.every((code) => /^\d+$/.test(code))
    : share(unique(codes), (code) => /^(?=.*\d)[\w.]{1,8}$/.test(code)) >= 0.6 && unique(codes).length > 2;
}

export function nameOfPlace(place: Place): string {
  const name = nameByUse(place);
  const onlyReads = hasRole(place.key.split(" ", 1)[0] ?? "", "database") && !place.key.endsWith(WRITES);
  return name === "query" && onlyReads ? READING_QUERY : name;
}

function nameByUse({ key, option, position, values, isBranch, check }: Place): string {
  const short = SHORT_OPTIONS.find(([command, flag]) => command.test(key) && flag.test(option ?? ""))?.[2];
  if (short && (short !== "test-name" || check === "test")) return short;
  const shape = nameByShape(values);
  if (shape === "environment" || (shape === "package" && !option)) return shape;
  if (check === "test" && /^--filter=?$/.test(option ?? "")) return "test-name";
  if (/^[A-Z_]+=$/.test(option ?? "") && values.every((value) => /^[/~$.]\S*\//.test(value))) return "path";
  const arePaths = share(values, (value) => looksLikePath(value.split(" ", 1)[0] ?? "")) >= 0.6;
  // A check's files may follow any option, which then says nothing of them.
  const takesFiles = arePaths || (check !== "test" && /^-\w\w/.test(option ?? ""));
  if (check && takesFiles && !NAMES_ONE_FILE.test(option ?? "") && !option?.endsWith("="))
    return check === "test" ? "test-path" : "path";
  const spelled = option && !/^-\w$/.test(option) ? wordsOf(option).join("-") : "";
  if (spelled) return spelled === "env" ? "environment" : spelled;
  const operands = OPERANDS.find(([command]) => command.test(key))?.[1];
  if (operands) return operands[Math.min(position, operands.length - 1)] ?? "name";
  // A branch may be named for the ticket that a tracker is given.
  if (isBranch && (actsOnRepository(key) || !isId(values))) return "branch";
  if (shape) return shape;
  if (arePaths) return values.every((value) => /\.\w+$/.test(value)) ? "file" : "path";
  if (check === "test" && !option) return "test-name";
  if (isId(values)) return "id";
  if (/ (?:push|checkout|merge|land)$/.test(key) && position === 0) return "branch";
  if (share(values, (value) => / |<text>/.test(value)) >= 0.5) return "text";
  // `tool tenant create acme` takes a tenant.
  const [, ...subcommands] = key.split(" ");
  const noun = subcommands.length > 1 && position === 0 ? wordsOf(subcommands.at(-2) ?? "").at(-1) : undefined;
  return check ? "target" : noun && noun !== "run" ? noun : "name";
}

/** A part of a path or address, by the segment and the separator before it. */
export function nameOfSegment(values: string[], previous: string, separator: string): string {
  const numeric = values.every((value) => /^\d+$/.test(value));
  if (separator === ":") return numeric ? "port" : "tag";
  const noun = /^[a-z-]{3,20}$/.test(previous) ? previous.replace(/(?<!s)s$/, "").replace(/^pull$/, "pr") : "";
  if (numeric) return noun === "pr" || noun === "issue" ? `${noun}-number` : `${noun}-id`.replace(/^-/, "");
  if (values.every((value) => /\.[a-z]+$/.test(value))) return "file";
  return nameByShape(values) ?? (noun && (separator === "=" || previous.endsWith("s")) ? noun : "name");
}
