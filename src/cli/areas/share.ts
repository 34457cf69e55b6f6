import type { CommandSpec } from "../command-spec.ts";

export const SHARE: CommandSpec[] = [
  {
    name: "import",
    summary: "Take skills from folders, a zip or a plugin into the vault, held for review",
    example: "import ~/.claude/skills",
    load: () => import("../commands/import.ts"),
  },
];
