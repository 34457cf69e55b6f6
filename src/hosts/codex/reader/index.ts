import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { transcriptsIn } from "../../disk.ts";
import type { LineReader } from "../../reading/reader.ts";
import { hasRecord } from "../../reading/records.ts";
import type { Line } from "./format.ts";
import { readLine } from "./line.ts";
import type { Rollout } from "./rollout.ts";
import { isRelevant } from "./skim.ts";

const OWN_TYPE = /^(?:session_meta|response_item|event_msg|turn_context)$/;
const THREAD = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}(?=\.jsonl$)/;

export const reader: LineReader = {
  host: "codex",
  recognises: (head) => hasRecord<Line>(head, '"payload"', ({ type = "", payload }) => payload && OWN_TYPE.test(type)),
  /** A subagent's rollout is named for its thread, of which the parent was told. */
  subagentFiles(path) {
    const text = readFileSync(path, "utf8");
    return transcriptsIn(
      dirname(path),
      (name) => name > basename(path) && text.includes(THREAD.exec(name)?.[0] ?? name),
    );
  },
  readLines(reading) {
    const rollout: Rollout = { reading, time: "", printed: new Map(), scripts: new Map() };
    return (bytes) => {
      if (isRelevant(bytes, rollout)) readLine(JSON.parse(bytes.toString()), rollout);
      reading.isHolding = rollout.printed.size + rollout.scripts.size > 0;
    };
  },
};
