import type { CommandSpec } from "../command-spec.ts";

export const BROWSE: CommandSpec[] = [
  {
    name: "search",
    summary: "Search the ledger, drafts and skills",
    example: "search rollback last tuesday",
    load: () => import("../commands/search.ts"),
  },
];
