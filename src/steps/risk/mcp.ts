// An MCP tool is known only by its name, so a call waits for the person unless the name plainly only reads.

import { type Harm, UNKNOWN_CALL } from "../../tools/harms.ts";
import { ASKING_VERBS, REPORTS } from "../../tools/vocabulary.ts";
import { isVerb, meaningOf } from "../meaning.ts";
import { wordsOf } from "../verbs.ts";

const ALSO_READS =
  /^(?:query|snapshot|screenshot|diagnostics|details|metadata|overview|definition|references|hover|ask)$/;
/** A query may change a database, and code may do anything. */
const RUNS_ANYTHING = /^(?:sql|execute|exec|run|eval|evaluate|command|script)$/;

function plainlyReads(server: string[], tool: string[]): boolean {
  const reads = (word: string): boolean => ASKING_VERBS.has(word) || REPORTS.has(word) || ALSO_READS.test(word);
  // Many servers repeat their own name in each tool's.
  const words = tool.filter((word, index) => index > 0 || !server.includes(word) || reads(word));
  const asks = words.findIndex((word) => ASKING_VERBS.has(word));
  const at = asks >= 0 ? asks : words.findIndex(reads);
  if (at < 0 || words.join(" ") === "query") return /^(?:resolve \w+ id|sequential ?thinking)$/.test(words.join(" "));
  const [before, after] = [words.slice(0, at), words.slice(at + 1)];
  if (words.some((word) => /^(?:and|or|then|as)$/.test(word))) return false;
  if (before.some((word) => isVerb(word) || RUNS_ANYTHING.test(word))) return false;
  if (asks >= 0) return meaningOf(words.slice(at)).does === "reads";
  const objectIsData = words[at] === "query" && after.some((word) => /^(?:db|database|sql)$/.test(word));
  // `log_event` and `report_issue` write, and `pods_log` reads.
  const isPlain = ALSO_READS.test(words[at] ?? "") || after.length === 0;
  return !objectIsData && isPlain && !after.some((word) => meaningOf([word]).does === "changes");
}

/** `name` is `server/tool`, or `mcp__server__tool` as a host spells it. */
export function assessMcpCall(name: string): Harm[] {
  const parts = name.replace(/^mcp__/, "").split(/\/|__/);
  const tool = wordsOf(parts.pop() ?? "");
  if (plainlyReads(parts.flatMap(wordsOf), tool)) return [];
  const meaning = meaningOf(tool);
  return [meaning.does === "harm" ? meaning.harm : UNKNOWN_CALL];
}
