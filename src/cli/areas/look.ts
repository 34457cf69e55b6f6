import type { CommandSpec } from "../command-spec.ts";

export const LOOK: CommandSpec[] = [
  {
    name: "status",
    summary: "Show what the vault holds and what waits for you",
    example: "status",
    load: () => import("../commands/status.ts"),
  },
  {
    name: "list",
    summary: "List drafts and skills",
    example: "list drafts --project shop",
    load: () => import("../commands/list.ts"),
  },
  {
    name: "show",
    summary: "Show a draft, a skill or a ledger entry, effects first",
    example: "show shop-open-pull-request",
    load: () => import("../commands/show.ts"),
  },
];
