import type { CommandSpec } from "../command-spec.ts";

export const BROWSE: CommandSpec[] = [
  {
    name: "search",
    summary: "Search the ledger, drafts and skills",
    example: "search rollback last tuesday",
    load: () => import("../commands/search.ts"),
  },
  {
    name: "site",
    summary: "Open the vault in the browser, or write it as a static site",
    example: "site --out ~/skills-site --public",
    load: () => import("../commands/site.ts"),
  },
];
