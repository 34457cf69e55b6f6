import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readHistory } from "../../src/capture/index.ts";

export function scratch() {
  return mkdtempSync(join(tmpdir(), "capture-"));
}

/** A file with this content, in a new folder. */
export function fileOf(content, name = "session.jsonl") {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/** The ledger entries that these transcripts give, oldest first. */
export function entriesOf(...transcripts) {
  const home = scratch();
  return readHistory(transcripts.map((each) => each.save(home))).sort((a, b) => a.started.localeCompare(b.started));
}

export function stepsOf(...transcripts) {
  return entriesOf(...transcripts).flatMap(({ turns }) => turns.flatMap(({ steps }) => steps));
}
