import type { CommandSpec } from "../command-spec.ts";

export const AUTHOR: CommandSpec[] = [
  {
    name: "new",
    summary: "Draft a skill from a description, a ledger entry or this session",
    example: 'new "When I ask for a release, run the tests, then tag it. If they fail, stop."',
    load: () => import("../commands/new.ts"),
  },
  {
    name: "polish",
    summary: "Have your own agent rewrite or revise a draft",
    example: 'polish shop-open-pull-request --note "the base is always main"',
    load: () => import("../commands/polish.ts"),
  },
  {
    name: "sift",
    summary: "Have your own agent park the drafts that were one-off jobs",
    example: "sift --project shop",
    load: () => import("../commands/sift.ts"),
  },
];
