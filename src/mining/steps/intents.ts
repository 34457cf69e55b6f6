// What well-known steps are for. The first row that fits a step's key decides.
import { memoized } from "../../../vault-schema/memo.ts";
import { DATABASE_CLIENT, WRITES } from "./writes.ts";

export interface Intent {
  /** The step's order in a procedure. Empty when the command says it better. */
  label: string;
  /** Its part of a title, if it deserves one. */
  gist?: string;
  /** From 0, which any agent would guess, to 1, which none could. */
  specificity: number;
  /** The title of any workflow that has it. Such a step is the point of its workflow, and the earliest row wins. */
  goal?: string;
  /** It changes nothing. */
  reads?: true;
  /** It builds, tests, lints or formats. */
  check?: true;
}

/** The keys of the steps with which nearly all work ends. */
export const COMMITS = /^git (?:add|commit|push)$/;

type Row = [key: RegExp, intent: Intent];

const GOALS: Row[] = [
  [
    /^(?:(?:npm|pnpm|yarn|bun|cargo|poetry|uv|hatch|flit|deno|vsce|changeset) publish|twine upload|gem push|mix hex\.publish|dotnet nuget push|pod trunk push|dart pub publish)/,
    { label: "Publish the package", specificity: 0.7, goal: "Publish a release" },
  ],
  [
    /^(?:gh|glab) release create|^goreleaser/,
    { label: "Create the release", specificity: 0.7, goal: "Publish a release" },
  ],
  [
    /^(?:terraform|tofu|terragrunt) apply|^pulumi up/,
    { label: "Apply the changes", specificity: 0.6, goal: "Apply infrastructure changes" },
  ],
  [/^helm (?:upgrade|install)/, { label: "Roll out the chart", specificity: 0.7, goal: "Deploy with Helm" }],
  [
    /^kubectl (?:apply|set image|rollout restart)/,
    { label: "Roll out the change", specificity: 0.7, goal: "Deploy to Kubernetes" },
  ],
  [/^(?:docker|podman) push/, { label: "Push the image", specificity: 0.7, goal: "Build and push an image" }],
  [
    /^fastlane (?:\w+ )?(?:beta|testflight|pilot|internal|alpha)$/,
    { label: "Build and upload it", specificity: 0.7, goal: "Upload a beta build" },
  ],
  [
    /^mvnw? (?:deploy|release:perform)|^gradlew? publish(?!\w*Local)/,
    { label: "Publish it", specificity: 0.7, goal: "Publish a release" },
  ],
  [/^ansible-playbook/, { label: "Run the playbook", specificity: 0.7, goal: "Run an Ansible playbook" }],
  [/^git tag$/, { label: "Tag the commit", specificity: 0.5, goal: "Tag a release" }],
  [/^gh pr merge|^glab mr merge/, { label: "Merge it", specificity: 0.5, goal: "Merge a pull request" }],
  [/^gh pr create/, { label: "Open the pull request", specificity: 0.3, goal: "Open a pull request" }],
  [/^glab mr create/, { label: "Open the merge request", specificity: 0.3, goal: "Open a merge request" }],

  [/^git worktree remove/, { label: "Remove the worktree", specificity: 0.55, goal: "Clean up a finished worktree" }],
  [/^git worktree add/, { label: "Create the worktree", specificity: 0.6, goal: "Start work in a new worktree" }],
  [
    /^gh pr (?:comment|review)|^glab mr note/,
    { label: "Post the result on it", specificity: 0.4, goal: "Review a pull request" },
  ],
  [
    /^gh run view|^glab ci (?:trace|view)/,
    { label: "Read what went wrong in it", specificity: 0.4, goal: "Find out why CI failed", reads: true },
  ],
];

const STEPS: Row[] = [
  [/^git (?:add|rm|mv)/, { label: "Stage the changes", specificity: 0 }],
  [/^git commit --amend/, { label: "Amend the commit", gist: "amend", specificity: 0 }],
  [/^git commit/, { label: "Commit", gist: "commit", specificity: 0 }],
  [/^git push --delete/, { label: "Delete the remote branch", gist: "delete the branch", specificity: 0.1 }],
  [/^git push/, { label: "Push", gist: "push", specificity: 0 }],
  [/^git fetch/, { label: "Fetch", specificity: 0 }],
  [/^git pull/, { label: "Pull", gist: "pull", specificity: 0 }],
  [/^git checkout -b/, { label: "Create a branch", gist: "branch", specificity: 0 }],
  [/^git checkout/, { label: "Switch branch", gist: "switch branch", specificity: 0 }],
  [/^git branch -d/, { label: "Delete the local branch", gist: "delete the branch", specificity: 0.1 }],
  [/^git branch -m/, { label: "Rename the branch", gist: "rename the branch", specificity: 0 }],
  [/^git stash (?:pop|apply)/, { label: "Bring the changes back", specificity: 0 }],
  [/^git stash/, { label: "Set the changes aside", gist: "stash", specificity: 0 }],
  [/^git merge/, { label: "Merge", gist: "merge", specificity: 0 }],
  [/^git rebase --continue/, { label: "Go on with the rebase", specificity: 0 }],
  [/^git rebase/, { label: "Rebase", gist: "rebase", specificity: 0 }],
  [/^git submodule update/, { label: "Fetch the submodules", gist: "fetch the submodules", specificity: 0.5 }],
  [/^git (?:init|config|clone)/, { label: "", specificity: 0 }],
  [/^jj rebase/, { label: "Rebase the change", gist: "rebase", specificity: 0.35 }],
  [/^git (?:restore|reset|clean)/, { label: "Undo the changes", specificity: 0 }],
  [/^jj git push/, { label: "Push", gist: "push", specificity: 0.3 }],
  [/^jj git fetch/, { label: "Fetch", specificity: 0.2 }],
  [/^jj new/, { label: "Start a new change on top", gist: "start a new change", specificity: 0.3 }],
  [/^jj commit/, { label: "Commit", gist: "commit", specificity: 0.2 }],
  [/^jj describe/, { label: "Describe the change", gist: "describe the change", specificity: 0.2 }],
  [/^jj bookmark (?:set|move)/, { label: "Move the bookmark", gist: "move the bookmark", specificity: 0.4 }],
  [/^gh run list|^glab ci list/, { label: "Find the run", gist: "find the CI run", specificity: 0.2, reads: true }],
  [
    /^gh (?:run watch|pr checks)|^glab ci status/,
    { label: "Check CI", gist: "check CI", specificity: 0.3, reads: true },
  ],
  [
    /^gh pr view|^glab mr view/,
    { label: "Read the pull request", gist: "read a pull request", specificity: 0.1, reads: true },
  ],
  [
    /^gh pr diff|^glab mr diff/,
    { label: "See what it changes", gist: "read a pull request", specificity: 0.1, reads: true },
  ],
  [/^gh (?:pr|issue|release|repo|label) (?:list|view)/, { label: "Look it up", specificity: 0.1, reads: true }],
  [/^gh api .*(?:jobs|runs)\/N\/logs/, { label: "Read the job's log", specificity: 0.5, reads: true }],
  [/^gh api .*runs\/N\/jobs/, { label: "List its jobs", specificity: 0.4, reads: true }],
  [
    /^gh api .*pulls\/N\/(?:comments|reviews)/,
    { label: "Read the review comments", gist: "read the review comments", specificity: 0.5, reads: true },
  ],
  [/^(?:gh|glab) api/, { label: "Call the API", gist: "call the API", specificity: 0.4, reads: true }],
  [/^(?:npm|pnpm|yarn|bun) (?:view|info)/, { label: "Check the published version", specificity: 0.2, reads: true }],
  [
    /^cmake(?: --preset)?(?: \w+san)?$/,
    { label: "Configure the build", gist: "configure", specificity: 0.1, check: true },
  ],
  [/^(?:mvnw?|gradlew?|g?make) (?:clean|install)\b/, { label: "Build", gist: "build", specificity: 0.1, check: true }],
  [/^(?:terraform|tofu|terragrunt) init/, { label: "Initialise", gist: "initialise", specificity: 0.1 }],
  [
    /^(?:npm|pnpm|yarn|poetry|uv|hatch) version|^mvnw? versions:set|^agvtool|^bump-?(?:my-)?2?version|^cargo set-version/,
    { label: "Set the version", gist: "set the version", specificity: 0.5 },
  ],
  [
    /^(?:dotnet|npm|pnpm) pack|^gem build|^helm package/,
    { label: "Build the package", gist: "pack", specificity: 0.3 },
  ],
  [
    /^(?:xcodegen|tuist) generate/,
    { label: "Generate the Xcode project", gist: "generate the Xcode project", specificity: 0.7 },
  ],
  [
    /build_runner$|^(?:go|buf|sqlc|prisma) generate|^protoc/,
    { label: "Generate the code", gist: "generate the code", specificity: 0.6 },
  ],
  [/^(?:scp|rsync)\b/, { label: "Copy the files", gist: "copy the files", specificity: 0.7 }],
  [/^journalctl/, { label: "Read the logs", gist: "read the logs", specificity: 0.3, reads: true }],
  [/ login$/, { label: "Log in", gist: "log in", specificity: 0.5 }],
  [
    /^kubectl describe/,
    { label: "Read its state and events", gist: "inspect the cluster", specificity: 0.2, reads: true },
  ],
  [/^kubectl get/, { label: "List the resources", gist: "inspect the cluster", specificity: 0.2, reads: true }],
  [/^cargo install/, { label: "Install the binary", gist: "install", specificity: 0.5 }],
  [
    /^(?:(?:npm|pnpm|yarn|bun|bundle|composer|poetry|pipenv|pip|uv pip|pod) (?:install|ci)|uv sync|mix deps\.get|dotnet restore|go mod download|(?:flutter|dart) pub get|swift package resolve)$/,
    { label: "Install the dependencies", gist: "install the dependencies", specificity: 0.1 },
  ],
  [
    /^(?:npm|pnpm|yarn|bun|cargo|uv|poetry|bundle) (?:add|remove)$|^go get/,
    { label: "Change the dependency", gist: "change a dependency", specificity: 0.1 },
  ],
  [
    /^go mod tidy|^pip-compile|^uv pip compile|^cargo update|^(?:uv|poetry) lock/,
    { label: "Update the lock file", gist: "update the lock file", specificity: 0.15 },
  ],
  [/^(?:source|\.) .*activate$/, { label: "Activate the environment", specificity: 0.2 }],
  [
    /^(?:eval|source|\.)(?: |$)|^(?:nvm|sdk|rvm|asdf) use|^conda activate/,
    { label: "Set up the shell", specificity: 0.7 },
  ],
  [/^export /, { label: "Set the variable", specificity: 0.6 }],
  [/^(?:docker|podman) compose up/, { label: "Start the services", gist: "start the services", specificity: 0.5 }],
  [/^(?:docker|podman) compose down/, { label: "Stop the services", gist: "stop the services", specificity: 0.4 }],
  [
    /^(?:docker|podman)(?: compose| buildx)? build/,
    { label: "Build the image", gist: "build the image", specificity: 0.4 },
  ],
  [/^(?:terraform|tofu|terragrunt) plan/, { label: "Plan the changes", gist: "plan", specificity: 0.3, reads: true }],
  [/^kubectl rollout status/, { label: "Wait for the rollout", specificity: 0.4, reads: true }],
  [
    /makemigrations$|alembic revision|gen\.migration|migrations add|make:migration|generate migration| migrate (?:add|new|create|make)$/,
    { label: "Create the migration", gist: "create a migration", specificity: 0.5 },
  ],
  [
    /[ :.]migrate(?: (?:dev|run|up|apply|deploy))?$|alembic upgrade|ef database update/,
    { label: "Apply the migrations", gist: "migrate the database", specificity: 0.5 },
  ],
  [
    /^(?:curl|wget|http) (?:localhost|127\.|0\.0\.0\.0|$)/,
    { label: "Call the endpoint", gist: "call the endpoint", specificity: 0.1, reads: true },
  ],
  [/^(?:curl|wget|http) /, { label: "Call the endpoint", gist: "call the endpoint", specificity: 0.5, reads: true }],
  [DATABASE_CLIENT, { label: "Query the database", gist: "query the database", specificity: 0.5, reads: true }],
  [/^(?:rm|rmdir) /, { label: "Remove the old files", gist: "clean", specificity: 0.2 }],
  [/^(?:p?kill|killall) /, { label: "Stop the process", gist: "stop the process", specificity: 0.1 }],
  [/^(?:cp|mv|ln) /, { label: "Put the files in place", specificity: 0.6 }],
  [/^(?:mkdir|touch|chmod|open) /, { label: "", specificity: 0.1 }],
];

const DRY_RUN: Row = [/ --dry-run$/, { label: "See what it would do", specificity: 0.4, reads: true }];

const WRITE: Row = [new RegExp(`${WRITES}$`), { label: "Send the change", gist: "send a change", specificity: 0.5 }];

const ROWS = [DRY_RUN, WRITE, ...GOALS, ...STEPS];

export const knownIntent = memoized((key): Intent | undefined => ROWS.find(([pattern]) => pattern.test(key))?.[1]);

/** The goal that names a workflow with these steps. Reading CI's log is the point only where the work starts with it. */
export function leadingGoal(intents: Intent[]): string | undefined {
  const eligible = intents.filter(({ goal, reads }) => goal && (!reads || intents[0]?.reads));
  const own = eligible.find((intent) => !GOALS.some(([, known]) => known === intent));
  return (own ?? GOALS.find(([, known]) => eligible.includes(known))?.[1])?.goal;
}
