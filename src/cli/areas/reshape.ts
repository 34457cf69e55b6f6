import type { CommandSpec } from "../command-spec.ts";

export const RESHAPE: CommandSpec[] = [
  {
    name: "edit",
    summary: "Change a draft or skill, in your editor or by options",
    example: 'edit shop-open-pull-request --answer "1=no, hotfixes go to release"',
    load: () => import("../commands/edit.ts"),
  },
  {
    name: "rename",
    summary: "Rename a draft or skill",
    example: "rename shop-open-pull-request shop-ship",
    load: () => import("../commands/rename.ts"),
  },
  {
    name: "split",
    summary: "Move the later steps of a draft or skill to a new draft",
    example: "split shop-release --at 4 --name shop-announce-release",
    load: () => import("../commands/split.ts"),
  },
  {
    name: "merge",
    summary: "Merge one draft or skill into another",
    example: "merge shop-run-checks shop-open-pull-request",
    load: () => import("../commands/merge.ts"),
  },
];
