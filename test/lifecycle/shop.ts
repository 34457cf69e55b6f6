import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { addDraft } from "../support/drafts.ts";
import { machine, preload } from "../support/machine.ts";
import { transcript } from "../support/transcript.ts";

const DAY = 86_400_000;

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === "string" ? content : JSON.stringify(content));
  }
}

/** A machine with a project on it, and a clock that the CLI obeys. It starts on a day long past. */
export function shop() {
  const pc = machine();
  const folder = join(pc.home, "shop");
  // In a file, so that the date is put back with the home.
  const now = () => Number(pc.read("../now"));
  pc.write("../now", String(Date.parse("2025-01-06T09:00:00Z")));
  const clock = join(pc.home, "clock.cjs");
  preload(pc.env, clock);
  function wait(days) {
    pc.write("../now", String(now() + days * DAY));
    writeFileSync(clock, `const real = Date.now; Date.now = () => real() + ${now() - Date.now()};`);
  }
  wait(0);
  return {
    ...pc,
    folder,
    wait,
    files: (files) => writeFiles(folder, files),
    /** One session on each of the next days. */
    work(days, build, options = {}) {
      for (let day = 0; day < days; day++) {
        const session = transcript({ folder, at: new Date(now() + DAY), ...options });
        build(session, day);
        session.reply("Done.").save(pc.home);
        wait(1.01);
      }
    },
    /** Scans and curates, and returns what was done besides holding and keeping. */
    tend() {
      pc.run("scan");
      return decided(pc.json("curate"));
    },
    /** A typed draft that the curator promotes by itself. */
    addSkill(name, options) {
      addDraft(pc, name, { generated_at: undefined, ...options });
      pc.run("curate");
    },
    report: (name) => pc.json("report", name).skills[0],
  };
}

export function decided(items) {
  return items
    .filter(({ action }) => !["hold", "keep"].includes(action))
    .map(({ action, name }) => `${action} ${name}`);
}
