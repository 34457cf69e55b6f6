import type { HistoryHost } from "../../vault-schema/episode.ts";
import { claudeCode } from "./claude-code/reader/index.ts";
import { codex } from "./codex/reader/index.ts";
import { gemini } from "./gemini/reader/index.ts";
import { opencode, opencodeExport } from "./opencode/reader/index.ts";
import type { LineReader, Reader, WholeReader } from "./reading/reader.ts";

/** One for each format. The first that recognises a file reads it, so those that go by its first bytes come first. */
export const READERS: Reader[] = [opencode, opencodeExport, gemini, codex, claudeCode];

/** For a file that is known to hold one session of this host. */
export const FILE_READERS: Record<HistoryHost, LineReader | WholeReader> = {
  "claude-code": claudeCode,
  codex,
  gemini,
  opencode: opencodeExport,
};
