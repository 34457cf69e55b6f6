import { wordsOfName } from "../checks.ts";
import { names } from "../command.ts";
import { SQL_CLIENTS } from "../inline-text.ts";
import { runsTasks } from "../invocation.ts";
import { type Action, operandsOf } from "./actions.ts";
import { isDisposable } from "./paths.ts";
import { type CommandRule, command } from "./risk.ts";

export type Harm = Omit<CommandRule, "pattern">;

const FORCE_PUSH: Harm = {
  reason: "force-pushes, which can overwrite others' commits",
  destroys: "commits on the remote",
};
const DISCARD: Harm = { reason: "discards uncommitted work", destroys: "uncommitted work" };
const DROP_COMMITS: Harm = { reason: "drops or rewrites commits", destroys: "commits" };
const DELETE_REF: Harm = { reason: "deletes a branch or tag that may not be merged", destroys: "a branch or tag" };
const DELETE_FILES: Harm = { reason: "deletes files that are not build output", destroys: "files" };
const DELETE: Harm = { reason: "deletes resources", destroys: "the resources it names" };
const DROP_DATA: Harm = { reason: "drops or overwrites data", destroys: "stored data" };
const MERGE: Harm = { reason: "merges a pull request" };
export const PUBLISH: Harm = { reason: "publishes a release or package" };
export const DEPLOY: Harm = { reason: "deploys or changes a running system" };
const MIGRATE: Harm = { reason: "migrates a database", destroys: "stored data" };

const FORCE = "--force|-[a-zA-Z]*f[a-zA-Z]*";
const CLOUDS = "aws|gcloud|gsutil|az|doctl|fly|flyctl|heroku|hcloud|oci|bq";

function rules(harm: Harm, ...patterns: RegExp[]): CommandRule[] {
  return patterns.map((pattern) => ({ ...harm, pattern }));
}

const RULES: CommandRule[] = [
  ...rules(FORCE_PUSH, command("git|hg", String.raw`push ${FORCE}|--force-with-lease|--mirror|\+\S+`)),
  ...rules(
    DISCARD,
    command("git", "reset --hard|--merge"),
    command("git", `clean ${FORCE}`),
    command("git", String.raw`checkout --|\.|--force|-f`),
    command("git", "switch --discard-changes|--force|-f"),
    // With `--staged` alone it only unstages.
    /^git restore(?!.* (?:--staged|-S)(?: |$))|^git restore.* (?:--worktree|-W)/,
    command("git", "stash drop|clear"),
    command("git", "worktree remove --force|-f"),
    /^(?:jj restore|(?:hg|svn|sl) (?:revert|purge))(?: |$)/,
  ),
  ...rules(
    DROP_COMMITS,
    command("git", "filter-branch|filter-repo"),
    command("git", "reflog expire|delete"),
    command("git", "gc --prune"),
    command("jj|hg", "abandon|strip"),
    command("jj", "op|operation restore"),
  ),
  ...rules(
    DELETE_REF,
    command("git", "branch -[a-z]*D[a-z]*|-df|-fd|-f|--force"),
    command("git", String.raw`push --delete|-d|--prune|:\S+`),
    command("git", "tag|update-ref -d|--delete|-f|--force"),
    command("jj", "bookmark|b delete|d"),
    command("jj", "push --deleted"),
  ),
  ...rules(
    DELETE_FILES,
    command("rsync", String.raw`--delete\S*|--remove-source-files`),
    command("rclone", "sync|purge"),
  ),
  ...rules(
    DROP_DATA,
    command(String.raw`dropdb|dropuser|pg_restore|mongorestore|mkfs\S*|wipefs|fdisk|parted`),
    command("dd", "of"),
    command("diskutil", String.raw`erase\w+`),
    command("docker|podman|docker-compose", "down -v|--volumes"),
    command("docker|podman", "volume rm|prune"),
    command("prisma|supabase|sqlx|diesel", "db|database|migrate reset"),
    command("crontab", "-r"),
  ),
  ...rules(MERGE, command("gh|glab|tea", "pr|mr|pulls merge|accept"), command("gh|glab", String.raw`api \S+/merges?`)),
  ...rules(
    DELETE,
    command("gh|glab|curl|http|https|xh", "DELETE|-XDELETE|--method=DELETE"),
    command(CLOUDS, String.raw`rm|rb|(?:\S+[:-])?(?:delete|destroy|terminate|purge)\S*|--delete`),
    command("helm", "uninstall"),
    command("terraform|tofu", "state rm|push"),
    command("pulumi", "down"),
  ),
  ...rules(
    PUBLISH,
    command("gh|glab", "release create|upload|edit"),
    command("docker|podman|docker-compose|buildah|helm|oras|gem|nuget|dotnet|pod|buf", "push|--push"),
    command("twine|cabal|stack", "upload"),
    command("npm|pnpm|yarn|cargo|gem", "unpublish|deprecate|yank"),
    command("semantic-release|release-it|np"),
    // Pushed tags are what release pipelines start from, and others fetch them for good.
    command("git", String.raw`push --tags|--follow-tags|refs/tags/\S+|v\d+\.\d\S*|v?<(?:version|tag)\S*`),
  ),
  ...rules(
    DEPLOY,
    command("terraform|tofu|terragrunt|pulumi", "apply|up|import"),
    command("kubectl|oc", "apply|create|replace|patch|edit|scale|drain|cordon|restart|undo|image"),
    command("helm|helmfile", "install|upgrade|rollback|apply|sync"),
    command("ansible-playbook|cap"),
    command("vercel|netlify", "--prod|promote|rollback"),
    /^vercel$/,
    command("railway|argocd", "up|sync"),
    command(
      CLOUDS,
      String.raw`deploy|restart|scale|(?:\S+:)?(?:create|update|put|set|modify|reboot|stop|rollback)(?:-\S+)?`,
    ),
    command("git", "push heroku|dokku"),
    command("gh", String.raw`workflow run \S*(?:deploy|release|publish)\S*`),
    command("reboot|shutdown|poweroff"),
  ),
  ...rules(
    MIGRATE,
    command("alembic", "upgrade|downgrade"),
    command("flask", "db upgrade|downgrade"),
    command("prisma|supabase|drizzle-kit", "push"),
    command("dotnet", "ef database update|drop"),
    command("goose|dbmate|migrate|liquibase|atlas", "up|down|update|apply|reset"),
  ),
];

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

function harmsByName(action: Action): Harm[] {
  const { program, subcommands, script, line } = action;
  if (MISLEADING_NAME.test(line)) return [];
  const operands = operandsOf(action).filter((word) => /^[:\w][\w:.-]*$/.test(word));
  if (runsTasks(program)) return operands.flatMap((task) => harmOfName(wordsOfName(task)) ?? []);
  const words = [program, script ?? "", ...subcommands].flatMap(wordsOfName);
  const next = operands[operands.indexOf(subcommands.at(-1) ?? "") + 1] ?? "";
  // An unknown tool may take `noun verb`, as in `acme db migrate` or `acme migrate status`.
  const isVerb =
    /^[a-z:-]+$/.test(next) &&
    subcommands.length === 1 &&
    !/^(?:add|install|i|remove|get|search)$/.test(subcommands[0] ?? "");
  const asks = isVerb && (ONLY_ABOUT.has(next) || next === "create" || next === "add");
  const harm = harmOfName(words);
  if (harm) return asks && harm !== DELETE && !harmOfName([...words, next]) ? [] : [harm];
  const withVerb = isVerb || script !== undefined ? harmOfName([...words, ...wordsOfName(next)]) : undefined;
  return withVerb ? [withVerb] : [];
}

const CHANGES_DATA =
  /\b(?:drop\s+\w|truncate\s|delete\s+from\b|alter\s+\w|update\s+\S+\s+set\b|insert\s+into\b|flush(?:all|db)\b)|\.(?:drop\w*|delete\w+|remove|update\w+)\(|^(?:del|unlink)$/i;

function changesDatabase({ program, argv, command }: Action): boolean {
  if (!SQL_CLIENTS.has(program) && !argv.some((word) => /^(?:execute|query|sql)$/.test(word))) return false;
  const given = [
    ...argv,
    command.input ?? "",
    ...command.pipedFrom.flatMap(({ words }) => words.map(({ value }) => value)),
  ];
  const runsFile = command.reads.length > 0 || given.some((word) => /\.(?:sql|dump)(?:\.gz)?$/.test(word));
  return given.some((word) => CHANGES_DATA.test(word)) || (runsFile && SQL_CLIENTS.has(program));
}

const REMOVERS = names("rm unlink shred rimraf trash del truncate Remove-Item");

/** The paths that it deletes, as typed. */
export function deletedPaths(action: Action): string[] {
  const { program, argv, subcommands } = action;
  if (REMOVERS.has(program)) return operandsOf(action).filter((word) => !/^\d+$/.test(word));
  if (program === "git" && subcommands[0] === "rm" && !argv.includes("--cached")) return operandsOf(action).slice(1);
  if (program !== "find" || !argv.includes("-delete")) return [];
  const root = argv[1] ?? ".";
  const patterns = argv.filter((_, index) => /^-i?name$/.test(argv[index - 1] ?? ""));
  return patterns.length === 0 || argv.includes("!") || argv.includes("-not")
    ? [root]
    : patterns.map((name) => `${root}/${name}`);
}

export function harmsOf(action: Action): Harm[] {
  if (action.harmless) return [];
  const harms: Harm[] = RULES.filter(({ pattern }) => pattern.test(action.line));
  const { folder } = action.command;
  const lost = deletedPaths(action).filter((path) => !isDisposable(path, folder));
  harms.push(
    ...lost.map((path) => ({ ...DELETE_FILES, destroys: path === "{}" ? "the files it is given" : `\`${path}\`` })),
  );
  if (changesDatabase(action)) harms.push(DROP_DATA);
  return harms.length > 0 ? harms : harmsByName(action);
}
