// node test/released/make.ts [NAME]: writes the vault that stands for a release, once. NAME tells two of one format apart.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { FORMAT } from "../../vault-schema/layout.ts";
import { smithy } from "../forge/smithy.ts";
import { change, saveReleases } from "../support/release.ts";
import { saveSessions, transcript } from "../support/transcript.ts";
import { inventory } from "./inventory.ts";

const pc = smithy();
pc.forge();
pc.run("config", "exclude.projects", "payroll");

const depot = (session) =>
  session
    .prompt("count the pallets")
    .fail("python count.py", "zsh: command not found: python")
    .run("python3 count.py")
    .reply("Done.");
saveSessions(pc.home, 2, depot, { folder: "/srv/depot" });
for (const [month, command] of ["cd api && uv run pytest", "./scripts/check-crates.sh --strict"].entries())
  saveSessions(pc.home, 3, (session) => session.prompt("go over it").run(command), {
    folder: "/srv/depot",
    at: `2026-0${month + 1}-01`,
  });
pc.run("scan");
pc.run("curate");
pc.run("dismiss", "depot-check-crates", "--why", "the build does it");
const handbook = "skills/depot-handbook/SKILL.md";
pc.write(handbook, `${pc.read(handbook)}\n## Rules\n- Weigh each pallet twice.\n`);

saveReleases(pc, 8);
saveReleases(pc, 4, { folder: "/srv/blog", also: (session) => session.run("./scripts/index-posts.sh --drafts") });
const mend = (session) =>
  session
    .prompt("check the invoices")
    .fail("make invoices", "error: the invoice template cache is missing")
    .run("./scripts/warm-templates.sh")
    .run("make invoices")
    .reply("They are in order.");
saveSessions(pc.home, 3, mend, { folder: "/srv/billing" });
transcript({ folder: "/srv/shop" }).prompt("remember this: ask the bluejay desk before a refund").save(pc.home);
pc.run("scan");
const [mined] = pc.json("list", "drafts", "--project", "billing");
change(pc, `drafts/${mined.name}.md`, "## Procedure\n", "## Procedure\n\nOnly on the build machine, see [[notes]].\n");
pc.run("config", "promotion", "ask");
pc.run("promote", pc.json("list", "drafts", "--project", "shop")[0].name);

for (const name of ["cooled", "pinned", "retired", "rejected", "undone"]) {
  pc.run("new", `When asked for ${name}, run \`make ${name}\`, then \`make check-${name}\`.`, "--name", name);
  if (name !== "rejected") pc.run("promote", name);
}
pc.run("tier", "cooled", "cold");
pc.run("pin", "pinned");
pc.run("tier", "retired", "archived");
pc.run("dismiss", "rejected", "--why", "a bot does it");
pc.run("undo", "undone", "--yes");

pc.write("../theirs/SKILL.md", "---\nname: theirs\ndescription: Tidy the logs.\n---\nRun `scripts/tidy.sh`.\n");
pc.write("../theirs/scripts/tidy.sh", "#!/bin/sh\necho tidy\n");
pc.run("import", join(pc.home, "theirs"));
pc.run("forget", "--string", "bluejay", "--yes");
pc.run("scan");

const save = (ending, text) =>
  writeFileSync(
    join(import.meta.dirname, `${["format", FORMAT, ...process.argv.slice(2)].join("-")}.${ending}`),
    text,
    { flag: "wx" },
  );
save("fast-export", `${pc.git("fast-export", "HEAD")}\n`);
save("json", `${JSON.stringify(inventory(pc), null, 2)}\n`);
