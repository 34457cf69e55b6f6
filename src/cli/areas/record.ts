import type { CommandSpec } from "../command-spec.ts";

export const RECORD: CommandSpec[] = [
  {
    name: "log",
    summary: "List decisions with their reasons",
    example: "log --project shop",
    load: () => import("../commands/log.ts"),
  },
];
