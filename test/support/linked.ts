import { join } from "node:path";
import { desk } from "./connected.ts";
import { addDraft } from "./drafts.ts";
import { preload } from "./machine.ts";
import { reused } from "./reused.ts";

export const LINK = "../.claude/skills/tidy";

/** A machine on which the skill tidy is live, and linked at `LINK`. */
export const linkedSkill = reused((m = desk()) => {
  addDraft(m, "tidy", { project: undefined });
  m.install();
  m.run("curate");
  return m;
});

/** Makes the machine's file system refuse links. */
export function withoutLinks(m) {
  const refuse =
    'require("fs").symlinkSync = () => { throw Object.assign(new Error("no links"), { code: "EPERM" }); };';
  m.write("../no-links.cjs", `${refuse}\nrequire("module").syncBuiltinESMExports();`);
  preload(m.env, join(m.home, "no-links.cjs"));
  return m;
}
