import type { CommandSpec } from "../command-spec.ts";

export const SETTINGS: CommandSpec[] = [
  {
    name: "config",
    summary: "Show or change settings",
    example: "config promotion ask",
    load: () => import("../commands/config.ts"),
  },
];
