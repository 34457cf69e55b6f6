import type { CommandSpec } from "../command-spec.ts";

export const MAINTAIN: CommandSpec[] = [
  {
    name: "report",
    summary: "Show whether each skill is used, and whether it works",
    example: "report shop-open-pull-request",
    load: () => import("../commands/report.ts"),
  },
  {
    name: "check",
    summary: "Find skills that are stale, invalid or competing, without running anything",
    example: "check ~/.claude/skills",
    load: () => import("../commands/check.ts"),
  },
  {
    name: "tier",
    summary: "Make a skill hot, cold or archived",
    example: "tier shop-open-pull-request cold",
    load: () => import("../commands/tier.ts"),
  },
  {
    name: "pin",
    summary: "Keep a skill from going cold",
    example: "pin shop-open-pull-request",
    load: () => import("../commands/pin.ts"),
  },
];
