import type { CommandSpec } from "../command-spec.ts";

export const SHARE: CommandSpec[] = [
  {
    name: "sync",
    summary: "Pull and push the vault through a git remote, to share it between your machines",
    example: "sync git@github.com:you/wellworn-vault.git",
    load: () => import("../commands/sync.ts"),
  },
  {
    name: "import",
    summary: "Take skills from folders, a zip or a plugin into the vault, held for review",
    example: "import ~/.claude/skills",
    load: () => import("../commands/import.ts"),
  },
  {
    name: "bundle",
    summary: "Write skills as zips to upload, or as a plugin with a marketplace file",
    example: "bundle --out ~/team-skills --format plugin",
    load: () => import("../commands/bundle.ts"),
  },
  {
    name: "share",
    summary: "Propose a trusted skill to your team's repository, as a pull request",
    example: "share shop-open-pull-request --to acme/skills",
    load: () => import("../commands/share.ts"),
  },
];
