import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { FORGE_FOLDER } from "../../vault-schema/layout.ts";
import { listFiles } from "./files.ts";
import { type NoteSource, readNotes } from "./note-cache.ts";
import type { Vault } from "./vault.ts";

/** Oldest first. */
export async function readForgeRecords(vault: Vault): Promise<ForgeRecord[]> {
  const sources = listFiles(vault.dir, FORGE_FOLDER)
    .filter((path) => path.endsWith(".md"))
    .map(
      (path): NoteSource<ForgeRecord> => ({
        paths: [path],
        parse: async (read) =>
          (await import("../../vault-schema/forge-record.ts")).parseForgeRecord(path, await read(path)),
      }),
    );
  return (await readNotes(vault, "forge-records", sources)).values;
}
