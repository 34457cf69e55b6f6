import type { HistoryHost } from "../../../vault-schema/episode.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { gemini } from "./gemini.ts";
import type { HostRunner } from "./host.ts";
import { opencode } from "./opencode.ts";

export const RUNNERS: Record<HistoryHost, HostRunner> = { "claude-code": claudeCode, codex, gemini, opencode };
