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
  {
    name: "log",
    summary: "List decisions with their reasons",
    example: "log --project shop",
    load: () => import("../commands/log.ts"),
  },
];
