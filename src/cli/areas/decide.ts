import type { CommandSpec } from "../command-spec.ts";

export const DECIDE: CommandSpec[] = [
  {
    name: "promote",
    summary: "Approve drafts, so that they become skills",
    example: "promote shop-open-pull-request",
    load: () => import("../commands/promote.ts"),
  },
  {
    name: "dismiss",
    summary: "Reject drafts or skills, so that they are not offered again",
    example: 'dismiss shop-open-pull-request --why "the team has a bot for it"',
    load: () => import("../commands/dismiss.ts"),
  },
];
