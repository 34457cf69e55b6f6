import type { HistoryHost } from "../../vault-schema/episode.ts";
import { claudeCode } from "./claude-code/runner.ts";
import { codex } from "./codex/runner.ts";
import { gemini } from "./gemini/runner.ts";
import { opencode } from "./opencode/runner.ts";
import type { HostRunner } from "./runner.ts";

export const RUNNERS: Record<HistoryHost, HostRunner> = { "claude-code": claudeCode, codex, gemini, opencode };
