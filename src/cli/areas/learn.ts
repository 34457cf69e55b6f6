import type { CommandSpec } from "../command-spec.ts";

export const LEARN: CommandSpec[] = [
  {
    name: "scan",
    summary: "Read agent history into the ledger, and draft what recurs",
    example: "scan ~/.claude/projects",
    load: () => import("../commands/scan.ts"),
  },
  {
    name: "curate",
    summary: "Promote, merge or archive drafts",
    example: "curate --dry-run",
    load: () => import("../commands/curate.ts"),
  },
  {
    name: "demo",
    summary: "Run on a small bundled history, in a temporary vault",
    example: "demo",
    load: () => import("../commands/demo.ts"),
  },
  {
    name: "start",
    summary: "Scan and curate, or run the demo where there is no history",
    example: "start",
    hidden: true,
    load: () => import("../commands/start.ts"),
  },
];
