import type { CommandSpec } from "./command-spec.ts";

/** Every command, under the heading that it has in the help and the manual. */
export const AREAS: Record<string, CommandSpec[]> = {
  Learn: [
    {
      name: "scan",
      summary: "Read agent history into the ledger, and draft what recurs",
      example: "scan ~/.claude/projects",
      load: () => import("./commands/scan.ts"),
    },
    {
      name: "curate",
      summary: "Promote, merge or archive drafts",
      example: "curate --dry-run",
      load: () => import("./commands/curate.ts"),
    },
    {
      name: "demo",
      summary: "Run on a small bundled history, in a temporary vault",
      example: "demo",
      load: () => import("./commands/demo.ts"),
    },
    {
      name: "start",
      summary: "Scan and curate, or run the demo where there is no history",
      example: "start",
      hidden: true,
      load: () => import("./commands/start.ts"),
    },
  ],
  Look: [
    {
      name: "status",
      summary: "Show what the vault holds and what waits for you",
      example: "status",
      load: () => import("./commands/status.ts"),
    },
    {
      name: "list",
      summary: "List drafts and skills",
      example: "list drafts --project shop",
      load: () => import("./commands/list.ts"),
    },
    {
      name: "show",
      summary: "Show a draft, a skill or a ledger entry, effects first",
      example: "show shop-open-pull-request",
      load: () => import("./commands/show.ts"),
    },
    {
      name: "handbook",
      summary: "Print a project's handbook, or write it into its AGENTS.md",
      example: "handbook --write",
      load: () => import("./commands/handbook.ts"),
    },
    {
      name: "search",
      summary: "Search the ledger, drafts and skills",
      example: "search rollback last tuesday",
      load: () => import("./commands/search.ts"),
    },
    {
      name: "site",
      summary: "Open the vault in the browser, or write it as a static site",
      example: "site --out ~/skills-site --public",
      load: () => import("./commands/site.ts"),
    },
    {
      name: "log",
      summary: "List decisions with their reasons",
      example: "log --project shop",
      load: () => import("./commands/log.ts"),
    },
  ],
  Decide: [
    {
      name: "review",
      summary: "Go through the drafts, one key each",
      example: "review --all",
      load: () => import("./commands/review.ts"),
    },
    {
      name: "promote",
      summary: "Approve drafts, so that they become skills",
      example: "promote shop-open-pull-request",
      load: () => import("./commands/promote.ts"),
    },
    {
      name: "dismiss",
      summary: "Reject drafts or skills, so that they are not offered again",
      example: 'dismiss shop-open-pull-request --why "the team has a bot for it"',
      load: () => import("./commands/dismiss.ts"),
    },
    {
      name: "restore",
      summary: "Bring a draft or skill back from the archive",
      example: "restore shop-open-pull-request",
      load: () => import("./commands/restore.ts"),
    },
    {
      name: "scope",
      summary: "Set the projects that a draft or skill applies to",
      example: "scope shop-open-pull-request shop billing",
      load: () => import("./commands/scope.ts"),
    },
    {
      name: "undo",
      summary: "Take a decision back",
      example: "undo shop-open-pull-request",
      load: () => import("./commands/undo.ts"),
    },
    {
      name: "forget",
      summary: "Remove an episode, a project or a string from the vault and its history",
      example: "forget --project shop",
      load: () => import("./commands/forget.ts"),
    },
  ],
  Maintain: [
    {
      name: "report",
      summary: "Show whether each skill is used, and whether it works",
      example: "report shop-open-pull-request",
      load: () => import("./commands/report.ts"),
    },
    {
      name: "check",
      summary: "Find skills that are stale, invalid or competing, without running anything",
      example: "check ~/.claude/skills",
      load: () => import("./commands/check.ts"),
    },
    {
      name: "tier",
      summary: "Make a skill hot, cold or archived",
      example: "tier shop-open-pull-request cold",
      load: () => import("./commands/tier.ts"),
    },
    {
      name: "pin",
      summary: "Keep a skill from going cold",
      example: "pin shop-open-pull-request",
      load: () => import("./commands/pin.ts"),
    },
  ],
  Author: [
    {
      name: "new",
      summary: "Draft a skill from a description, a ledger entry or this session",
      example: 'new "When I ask for a release, run the tests, then tag it. If they fail, stop."',
      load: () => import("./commands/new.ts"),
    },
    {
      name: "polish",
      summary: "Have your own agent rewrite or revise a draft",
      example: 'polish shop-open-pull-request --note "the base is always main"',
      load: () => import("./commands/polish.ts"),
    },
    {
      name: "sift",
      summary: "Have your own agent park the drafts that were one-off jobs",
      example: "sift --project shop",
      load: () => import("./commands/sift.ts"),
    },
    {
      name: "edit",
      summary: "Change a draft or skill, in your editor or by options",
      example: 'edit shop-open-pull-request --answer "1=no, hotfixes go to release"',
      load: () => import("./commands/edit.ts"),
    },
    {
      name: "rename",
      summary: "Rename a draft or skill",
      example: "rename shop-open-pull-request shop-ship",
      load: () => import("./commands/rename.ts"),
    },
    {
      name: "split",
      summary: "Move the later steps of a draft or skill to a new draft",
      example: "split shop-release --at 4 --name shop-announce-release",
      load: () => import("./commands/split.ts"),
    },
    {
      name: "merge",
      summary: "Merge one draft or skill into another",
      example: "merge shop-run-checks shop-open-pull-request",
      load: () => import("./commands/merge.ts"),
    },
    {
      name: "forge",
      summary: "Have your own agent harden a draft or skill, and test it on strangers",
      example: 'forge shop-release --trigger "cut a release" --criterion "the tag matches package.json"',
      load: () => import("./commands/forge.ts"),
    },
  ],
  Connect: [
    {
      name: "install",
      summary: "Connect your agents, so that they feed the vault and get its skills",
      example: "install --host claude-code --dry-run",
      load: () => import("./commands/install.ts"),
    },
    {
      name: "uninstall",
      summary: "Remove what install added, and leave the vault",
      example: "uninstall --host codex",
      load: () => import("./commands/uninstall.ts"),
    },
    {
      name: "doctor",
      summary: "Check the hooks, the links and the vault, and say how to mend them",
      example: "doctor",
      load: () => import("./commands/doctor.ts"),
    },
    {
      name: "snooze",
      summary: "Stop the word on waiting drafts for a while",
      example: "snooze 30",
      load: () => import("./commands/snooze.ts"),
    },
    {
      name: "hook",
      summary: "Handle one event of a host, read from standard input",
      example: "hook --host codex < event.json",
      load: () => import("./commands/hook.ts"),
    },
    {
      name: "config",
      summary: "Show or change settings",
      example: "config promotion ask",
      load: () => import("./commands/config.ts"),
    },
    {
      name: "mcp",
      summary: "Serve the vault to an agent over MCP, on standard input and output",
      example: "mcp",
      load: () => import("./commands/mcp.ts"),
    },
    {
      name: "statusline",
      summary: "Print running forges and waiting drafts, for an agent's status line",
      example: "statusline",
      load: () => import("./commands/statusline.ts"),
    },
  ],
  Share: [
    {
      name: "sync",
      summary: "Pull and push the vault through a git remote, to share it between your machines",
      example: "sync git@github.com:you/wellworn-vault.git",
      load: () => import("./commands/sync.ts"),
    },
    {
      name: "import",
      summary: "Take skills from folders, a zip or a plugin into the vault, held for review",
      example: "import ~/.claude/skills",
      load: () => import("./commands/import.ts"),
    },
    {
      name: "bundle",
      summary: "Write skills as zips to upload, or as a plugin with a marketplace file",
      example: "bundle --out ~/team-skills --format plugin",
      load: () => import("./commands/bundle.ts"),
    },
    {
      name: "share",
      summary: "Propose a trusted skill to your team's repository, as a pull request",
      example: "share shop-open-pull-request --to acme/skills",
      load: () => import("./commands/share.ts"),
    },
  ],
};
