import {
  CHANGE_MACHINE,
  CHANGE_SERVICE,
  DELETE,
  DELETE_FILES,
  DELETE_REF,
  DEPLOY,
  DISCARD,
  DROP_COMMITS,
  DROP_DATA,
  FORCE_PUSH,
  type Harm,
  MERGE,
  MIGRATE,
  PUBLISH,
  STOP_PROCESS,
} from "./harms.ts";
import { type CommandRule, command } from "./risk.ts";

const FORCE = "--force|-[a-zA-Z]*f[a-zA-Z]*";
const CLOUDS = "aws|gcloud|gsutil|az|doctl|fly|flyctl|heroku|hcloud|oci|bq";

function rules(harm: Harm, ...patterns: RegExp[]): (CommandRule & Harm)[] {
  return patterns.map((pattern) => ({ ...harm, pattern }));
}

/** Commands of well-known tools that are hard to undo. */
export const HARMFUL_COMMANDS: (CommandRule & Harm)[] = [
  ...rules(FORCE_PUSH, command("git|hg", String.raw`push ${FORCE}|--force-with-lease|--mirror|\+\S+`)),
  ...rules(
    DISCARD,
    command("git", "reset --hard|--merge"),
    command("git", `clean ${FORCE}`),
    command("git", String.raw`checkout --|\.|--force|-f`),
    // A last word with a file's ending is a path. With `-b` it is a new branch, and `--theirs` settles a conflict.
    /^git checkout(?!.* (?:-[bBt]|--orphan|--track|--ours|--theirs)(?: |$)).* \S+\.(?!x$)[a-z]{1,5}$/,
    command("git", "submodule deinit --force|-f"),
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
    command("git", "checkout -B"),
    command("gh", "pr close --delete-branch|-d"),
    command("jj", "bookmark|b delete|d"),
    command("jj", "push --deleted"),
  ),
  ...rules(
    DELETE_FILES,
    command("rsync", String.raw`--del|--delete\S*|--remove-source-files`),
    command("rclone", "sync|purge"),
    command("mv", "/dev/null"),
  ),
  ...rules(
    DROP_DATA,
    command(String.raw`dropdb|dropuser|pg_restore|mongorestore|mkfs\S*|wipefs|fdisk|parted`),
    command("dd", "of"),
    /^cp \/dev\/null /,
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
    command("docker|podman", "system prune"),
    /^(?:docker|podman) (?:container )?(?:rm|prune) /,
    command("terraform|tofu", "state rm|push"),
    command("pulumi", "down"),
  ),
  ...rules(
    PUBLISH,
    command("gh|glab", "release create|upload|edit"),
    command("docker|podman|docker-compose|buildah|helm|oras|gem|nuget|dotnet|pod|buf", "push|--push"),
    /^gh repo edit .*--visibility[ =]public/,
    command("twine|cabal|stack", "upload"),
    command("npm|pnpm|yarn|cargo|gem", "unpublish|deprecate|yank"),
    command("semantic-release|release-it|np"),
    command("fastlane", "beta|alpha|internal|testflight|pilot|deliver|supply|appstore"),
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
    command("systemctl|service|supervisorctl|pm2", "restart|reload|stop|disable"),
    command("reboot|shutdown|poweroff"),
  ),
  ...rules(
    STOP_PROCESS,
    // A job of its own shell is a process that it started.
    /^(?:pkill|killall|taskkill|Stop-Process|fuser -\w*k)|^kill(?!(?: -\w+)? (?:%\d*|\$!)$| -0 )/,
    command("docker|podman|docker-compose", "stop|kill|restart|down|pause"),
  ),
  ...rules(
    CHANGE_MACHINE,
    command("npm|pnpm|yarn|bun|composer|dotnet|mise", "-g|--global|global"),
    command("pip3?", "install --user"),
    /^(?:gem|pipx|uv tool) (?:install|uninstall|upgrade)|^(?:npm|pnpm|yarn|pip3?) config set|^(?:date (?:.* )?(?:-s|--set)|hostname [^-])/,
    /^(?:docker|podman) (?:\w+ )?(?:rmi|rm|prune)(?: |$)/,
  ),
  ...rules(
    CHANGE_SERVICE,
    /^(?:npm|pnpm|yarn|cargo|gem) (?:npm )?(?:owner|access|dist-tag|tag|team|org)(?! (?:ls|list|--list))/,
    /^(?:docker|podman) (?:(?:-H|--host|--context|context use)[ =]|(?:service|stack|swarm|node) (?!ls|ps|logs|inspect))/,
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
