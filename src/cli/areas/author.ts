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
  {
    name: "forge",
    summary: "Have your own agent harden a draft or skill, and test it on strangers",
    example: 'forge shop-release --trigger "cut a release" --criterion "the tag matches package.json"',
    load: () => import("../commands/forge.ts"),
  },
];
