import type { ForgeRecord } from "../../vault-schema/forge-record.ts";
import { FORGE_FOLDER } from "../../vault-schema/layout.ts";
import { readNotesIn } from "./note-cache.ts";
import type { Vault } from "./vault.ts";

async function parseForgeRecord(path: string, text: string): Promise<ForgeRecord> {
  return (await import("../../vault-schema/forge-record.ts")).parseForgeRecord(path, text);
}

/** Oldest first. */
export async function readForgeRecords(vault: Vault): Promise<ForgeRecord[]> {
  return (await readNotesIn(vault, FORGE_FOLDER, parseForgeRecord)).values;
}
