import { addDraft, daysAgo } from "./drafts.ts";
import { machine } from "./machine.ts";
import { saveSessions, transcript } from "./transcript.ts";

/** A vault with something on every page: a mined draft that waits, others, two skills, the archive and a broken note. */
export function siteVault() {
  const m = machine();
  saveSessions(m.home, 6, (session, day) => {
    session.prompt("Publish a release").run("pnpm run check:licenses");
    if (day !== 2) session.run("pnpm run build:packages");
    session.run("./scripts/stamp.sh --all").run("npm publish").reply("Published.");
  });
  transcript({ folder: "/home/dev/blog", at: daysAgo(1) })
    .prompt("Rollback the Café menu 数据库迁移")
    .edit("src/menu/prices.ts")
    .fail("bin/rails db:migrate", "PG::UndefinedTable: no menus")
    .run("git push --force-with-lease")
    .reply("Rolled back.")
    .save(m.home);
  m.run("scan");
  addDraft(m, "lint-docs", { steps: ["make lint-docs"] });
  addDraft(m, "build-docs", { steps: ["just site"], more: "\n## See also\n- `lint-docs`\n" });
  addDraft(m, "unwanted", { status: "rejected" });
  m.run("curate");
  addDraft(m, "blog-theme", { project: "blog", confidence: 60, occurrences: 9, steps: ["hugo mod tidy"] });
  addDraft(m, "fix-cache", { category: "error-recovery", confidence: 70, steps: ["cargo clean"] });
  m.write("drafts/broken.md", "---\nname: broken\ndescription: x\nconfidence: lots\n---\n");
  const mined = m.json("list", "drafts").find(({ action }) => action === "hold");
  return { ...m, mined };
}
