import { wordsOfName } from "../checks.ts";
import { names } from "../command.ts";
import { runsTasks } from "../invocation.ts";
import { type Action, operandsOf } from "./actions.ts";
import { DELETE, DEPLOY, DROP_DATA, type Harm, MIGRATE, PUBLISH } from "./harms.ts";

/** Words in a subcommand's or script's name, which tell on any tool: `make release`, `./scripts/migrate.sh`. */
const NAMED: [Harm, Set<string>][] = [
  [DROP_DATA, names("drop truncate wipe nuke flushall flushdb")],
  [MIGRATE, names("migrate migration migrations")],
  [DEPLOY, names("deploy redeploy rollout rollback provision promote")],
  [PUBLISH, names("publish release ship")],
  [DELETE, names("destroy delete purge teardown")],
];

/** With one of these, the name is about the deed and does not do it: `release:notes`, `migrate status`. */
const ONLY_ABOUT =
  names(`test tests check lint validate verify status list ls view show info history log logs notes dry preview
  plan diff generate gen new make assemble bundle compile local download watch help`);
const DATABASE = names("db database ecto schema prisma migrate");
const CLEARS = names("reset fresh flush seed push load restore clean");

function harmOfName(words: string[]): Harm | undefined {
  const harm = NAMED.find(([, known]) => words.some((word) => known.has(word)))?.[0];
  const alsoDoes = words.includes("and");
  if (!alsoDoes && words.some((word) => ONLY_ABOUT.has(word))) return undefined;
  if (harm === PUBLISH && !alsoDoes && words.includes("build") && !words.includes("publish")) return undefined;
  if (harm === MIGRATE && words.some((word) => word === "add" || word === "create")) return undefined;
  return (
    harm ?? (words.some((word) => DATABASE.has(word)) && words.some((word) => CLEARS.has(word)) ? DROP_DATA : undefined)
  );
}

/** `dotnet publish` only fills a folder. */
const MISLEADING_NAME = /^(?:dotnet publish|git|jj|mkdir|touch|cp|mv|code|cd)(?: |$)/;

export function harmsByName(action: Action): Harm[] {
  const { program, subcommands, script, line } = action;
  if (MISLEADING_NAME.test(line) || /^[[({]/.test(program)) return [];
  const operands = operandsOf(action).filter((word) => /^[:\w][\w:.-]*$/.test(word));
  if (runsTasks(program)) return operands.flatMap((task) => harmOfName(wordsOfName(task)) ?? []);
  const words = [program, script ?? "", ...subcommands].flatMap(wordsOfName);
  const next = operands[operands.indexOf(subcommands.at(-1) ?? "") + 1] ?? "";
  // An unknown tool may take `noun verb`, as in `acme db migrate` or `acme migrate status`.
  const isVerb =
    /^[a-z]+(?:[:-][a-z]+)?$/.test(next) &&
    subcommands.length === 1 &&
    !/^(?:add|install|i|remove|get|search)$/.test(subcommands[0] ?? "");
  const asks = isVerb && (ONLY_ABOUT.has(next) || next === "create" || next === "add");
  const harm = harmOfName(words);
  if (harm) return asks && harm !== DELETE && !harmOfName([...words, next]) ? [] : [harm];
  const withVerb = isVerb || script !== undefined ? harmOfName([...words, ...wordsOfName(next)]) : undefined;
  return withVerb ? [withVerb] : [];
}
