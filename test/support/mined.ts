import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { machine } from "./machine.ts";
import { reused } from "./reused.ts";
import { saveSessions } from "./transcript.ts";

/** A machine that has scanned one workflow in the project `shop`. `name` and `path` are those of its draft. */
export const minedMachine = reused((prompt = "cut a release") => {
  const box = machine();
  const folder = join(box.home, "shop");
  mkdirSync(folder);
  saveSessions(
    box.home,
    6,
    (session, day) =>
      session
        .prompt(prompt)
        .run("pnpm run gen:catalog --strict")
        .run(day === 0 ? "pnpm run audit:prices" : "ls")
        .run("pnpm run verify:prices")
        .run("./scripts/stamp.sh --label beta")
        .reply("The release is cut."),
    { folder },
  );
  box.run("scan");
  const [file] = box.list("drafts");
  return { ...box, folder, name: file.replace(/\.md$/, ""), path: `drafts/${file}` };
});
