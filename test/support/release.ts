import { saveSessions } from "./transcript.ts";

/** Sessions that repeat one workflow, which mining finds. Returns the transcripts' paths. */
export function saveReleases(machine, count, { day = 1, folder = "/srv/shop", also = (_session, _index) => {} } = {}) {
  return saveSessions(
    machine.home,
    count,
    (session, index) => {
      session.prompt("prepare the catalog for release");
      also(session, index);
      session
        .run("./scripts/gen-catalog.sh --locale all")
        .run("bun run verify:catalog")
        .run("./scripts/pack-catalog.sh --strict")
        .reply("The catalog is ready.");
    },
    { folder, at: new Date(Date.now() - (40 - day) * 86_400_000) },
  );
}

/** The name of the only draft. */
export function onlyDraft(machine) {
  const drafts = machine.list("drafts");
  if (drafts.length !== 1) throw new Error(`expected one draft, found: ${drafts}`);
  return drafts[0].replace(/\.md$/, "");
}

export function change(machine, path, from, to) {
  const text = machine.read(path);
  if (text.replace(from, to) === text) throw new Error(`${from} is not in ${path}:\n${text}`);
  machine.write(path, text.replace(from, to));
}
