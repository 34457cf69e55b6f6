import { claudeCode } from "./claude-code/index.ts";
import type { Reader } from "./reader.ts";

/** One for each format. The first that recognises a file reads it. */
export const READERS: Reader[] = [claudeCode];
