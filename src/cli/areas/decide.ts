import type { CommandSpec } from "../command-spec.ts";

export const DECIDE: CommandSpec[] = [
  {
    name: "review",
    summary: "Go through the drafts, one key each",
    example: "review --all",
    load: () => import("../commands/review.ts"),
  },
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
  {
    name: "restore",
    summary: "Bring a draft or skill back from the archive",
    example: "restore shop-open-pull-request",
    load: () => import("../commands/restore.ts"),
  },
  {
    name: "scope",
    summary: "Set the projects that a draft or skill applies to",
    example: "scope shop-open-pull-request shop billing",
    load: () => import("../commands/scope.ts"),
  },
  {
    name: "undo",
    summary: "Take a decision back",
    example: "undo shop-open-pull-request",
    load: () => import("../commands/undo.ts"),
  },
  {
    name: "forget",
    summary: "Remove an episode, a project or a string from the vault and its history",
    example: "forget --project shop",
    load: () => import("../commands/forget.ts"),
  },
];
