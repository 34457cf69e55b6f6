import type { CommandSpec } from "../command-spec.ts";

export const FORGE: CommandSpec[] = [
  {
    name: "forge",
    summary: "Have your own agent harden a draft or skill, and test it on strangers",
    example: 'forge shop-release --trigger "cut a release" --criterion "the tag matches package.json"',
    load: () => import("../commands/forge.ts"),
  },
  {
    name: "statusline",
    summary: "Print running forges and waiting drafts, for an agent's status line",
    example: "statusline",
    load: () => import("../commands/statusline.ts"),
  },
];
