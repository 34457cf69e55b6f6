import { command, type Ecosystem } from "../ecosystem.ts";
import {
  CREDENTIALS,
  DELETE_REF,
  DEPLOY,
  DISCARD,
  DROP_COMMITS,
  FORCE_PUSH,
  GIT_SETTINGS,
  PUBLISH,
  pastAGuard,
  SKIP_HOOKS,
} from "../harms.ts";
import { aside, does, goal } from "../intents.ts";

const FORCE = "--force|-[a-zA-Z]*f[a-zA-Z]*";

export const git: Ecosystem = {
  roles: { versionControl: "git", wellKnown: "git" },
  groups: { git: "stash worktree remote submodule lfs bisect notes sparse-checkout subtree reflog" },
  queries: [
    /^git (?:status|log|diff|show|blame|grep|shortlog|describe|rev-parse|rev-list|ls-files|ls-tree|ls-remote|cat-file)$/,
    /^git (?:merge-base|show-ref|for-each-ref|name-rev|check-ignore|diff-tree|diff-index|range-diff|cherry|count-objects)$/,
    /^git (?:whatchanged|version|remote|reflog|submodule|\S+ (?:list|l|show|log|status|get|get-url|annotate))$/,
  ],
  risks: [
    [FORCE_PUSH, command("git", String.raw`push ${FORCE}|--force-with-lease|--mirror|\+\S+`)],
    [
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
    ],
    [
      DROP_COMMITS,
      command("git", "filter-branch|filter-repo"),
      command("git", "reflog expire|delete"),
      command("git", "gc --prune"),
    ],
    [
      DELETE_REF,
      command("git", "branch -[a-z]*D[a-z]*|-df|-fd|-f|--force"),
      command("git", String.raw`push --delete|-d|--prune|:\S+`),
      command("git", "tag|update-ref -d|--delete|-f|--force"),
      command("git", "checkout -B"),
    ],
    // Pushed tags are what release pipelines start from, and others fetch them for good.
    [PUBLISH, command("git", String.raw`push --tags|--follow-tags|refs/tags/\S+|v\d+\.\d\S*|v?<(?:version|tag)\S*`)],
    [DEPLOY, command("git", "push heroku|dokku")],
    [SKIP_HOOKS, command("git", "commit -[as]*n[asm]*"), /^git .*(?:core\.hookspath|commit\.gpgsign[= ]false)/i],
    [
      pastAGuard("adds files that git was told to ignore"),
      /^git (?:-\S+ (?:\S+=\S* )?)*add(?: \S+)*? (?:--force|-[A-Za-z]*f[A-Za-z]*)(?: |$)/,
    ],
    [CREDENTIALS, /^git .*credential\b/],
    [
      GIT_SETTINGS,
      /^git config .*(?:--global|--system|alias\.|core\.(?:sshcommand|fsmonitor)|insteadof)|^git remote set-url/i,
    ],
  ],
  sends: [["pushes to the remote", command("git", "push")]],
  failures: {
    summary: [/^error: failed to push some/],
    refusal: [/^CONFLICT \(|^! \[(?:remote )?rejected\]|^The following paths are ignored/],
  },
  modes: [
    [/^git (?:checkout|switch)$/, /^(?:-[bBcC]|--create)$/, "git checkout -b"],
    [/^git checkout$/, /^(?:--|--ours|--theirs)$/, "git restore"],
    [/^git switch$/, /^/, "git checkout"],
    [/^git branch$/, /^(?:-[dD]|--delete)$/, "git branch -d"],
    [/^git branch$/, /^(?:-[mM]|--move)$/, "git branch -m"],
    [/^git tag$/, /^(?:-d|--delete)$/, "git tag -d"],
    [/^git push$/, /^(?:-d|--delete)$/, "git push --delete"],
    [/^git commit$/, /^--amend$/, "git commit --amend"],
    [/^git rebase$/, /^--(?:continue|abort|skip)$/, "git rebase --continue"],
  ],
  intents: [
    [/^git tag$/, goal("Tag the commit", 0.5, "Tag a release")],
    [/^git worktree remove/, goal("Remove the worktree", 0.55, "Clean up a finished worktree")],
    [/^git worktree add/, goal("Create the worktree", 0.6, "Start work in a new worktree")],
    [/^git (?:add|rm|mv)/, aside("Stage the changes", 0)],
    [/^git commit --amend/, does("Amend the commit", 0, "amend")],
    [/^git commit/, does("Commit", 0)],
    [/^git push --delete/, does("Delete the remote branch", 0.1, "delete the branch")],
    [/^git push/, does("Push", 0)],
    [/^git fetch/, aside("Fetch", 0)],
    [/^git pull/, does("Pull", 0)],
    [/^git checkout -b/, does("Create a branch", 0, "branch")],
    [/^git checkout/, does("Switch branch", 0)],
    [/^git branch -d/, does("Delete the local branch", 0.1, "delete the branch")],
    [/^git branch -m/, does("Rename the branch", 0)],
    [/^git stash (?:pop|apply)/, aside("Bring the changes back", 0)],
    [/^git stash/, does("Set the changes aside", 0, "stash")],
    [/^git merge/, does("Merge", 0)],
    [/^git rebase --continue/, aside("Go on with the rebase", 0)],
    [/^git rebase/, does("Rebase", 0)],
    [/^git submodule update/, does("Fetch the submodules", 0.5)],
    [/^git (?:init|config|clone)/, aside("", 0)],
    [/^git (?:restore|reset|clean)/, aside("Undo the changes", 0)],
  ],
  optionBlanks: [
    [/^git commit/, /^-F$/, "message-file"],
    [/^git /, /^-[bBcCdDmM]$/, "branch"],
  ],
  operandBlanks: [
    [/^git (?:add|rm|restore)$/, ["files"]],
    [/^git (?:push|pull|fetch)/, ["remote", "branch"]],
    [/^git checkout -b/, ["base"]],
    [/^git (?:checkout|merge|rebase|branch)/, ["branch"]],
    [/^git (?:cherry-pick|revert|reset)/, ["commit"]],
    [/^git worktree/, ["worktree", "base"]],
  ],
};
