import { join } from "node:path";
import type { LineReader } from "../reader.ts";
import { readLine } from "./line.ts";
import { openRollout } from "./rollout.ts";
import { isRelevant } from "./skim.ts";

const SIGN = /^\ufeff?\{.{0,80}"type": ?"(?:session_meta|response_item|event_msg|turn_context)", ?"payload": ?\{/m;

export const codex: LineReader = {
  host: "codex",
  historyFolders: (home, env) =>
    ["sessions", "archived_sessions"].map((folder) => join(env.CODEX_HOME || join(home, ".codex"), folder)),
  recognises: (head) => head.includes('payload":') && SIGN.test(head),
  readLines(reading) {
    const rollout = openRollout(reading);
    return (bytes) => {
      if (isRelevant(bytes, rollout)) readLine(JSON.parse(bytes.toString()), rollout);
      reading.isHolding = rollout.printed.size + rollout.scripts.size > 0;
    };
  },
};
