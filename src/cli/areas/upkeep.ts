import type { CommandSpec } from "../command-spec.ts";

export const UPKEEP: CommandSpec[] = [
  {
    name: "report",
    summary: "Show whether each skill is used, and whether it works",
    example: "report shop-open-pull-request",
    load: () => import("../commands/report.ts"),
  },
];
