// One command line, call or edit, interpreted once for every part of the product.
import type { LedgerStep } from "../../vault-schema/episode.ts";
import { memoized } from "../../vault-schema/memo.ts";
import type { Harm } from "../tools/harms.ts";
import { type Command, readCommand } from "./command.ts";
import { type Effects, effectsOf } from "./effects.ts";
import { fileKey } from "./files.ts";
import { handsOverWork } from "./hands-over.ts";
import { mcpKey } from "./mcp.ts";
import { assessRisk, assessWrite } from "./risk/assess.ts";
import { assessMcpCall } from "./risk/mcp.ts";

/** Effects and risks take longest, and are worked out when they are asked for. */
export interface Step {
  /** The same for the same work, whatever its arguments. Undefined for what only looks around. */
  key: string | undefined;
  command?: Command;
  effects(): Effects;
  /** Why a person should look before an agent learns it. */
  risks(): Harm[];
  /** It records or sends work, so it is for the person to say when it is taken. */
  handsOverWork(): boolean;
}

const NO_EFFECTS: Effects = { programs: [], writes: [], sends: [], destroys: [] };

const commandStep = memoized(
  (text): Step => {
    const command = readCommand(text);
    return {
      key: command?.key,
      command,
      effects: () => effectsOf(text),
      risks: () => assessRisk(text),
      handsOverWork: () => handsOverWork(text),
    };
  },
  { longest: 2000 },
);

export function serverOf(call: string): string {
  return call.split("/", 1)[0] ?? "";
}

function callStep(call: string): Step {
  const changes = (): boolean => assessMcpCall(call).length > 0;
  return {
    key: mcpKey(call),
    effects: () => ({
      ...NO_EFFECTS,
      sends: changes() ? [`sends changes through the MCP server ${serverOf(call)}`] : [],
    }),
    risks: () => assessMcpCall(call),
    handsOverWork: changes,
  };
}

export function stepOf({ kind, text }: Pick<LedgerStep, "kind" | "text">): Step {
  if (kind === "shell") return commandStep(text);
  if (kind === "mcp") return callStep(text);
  const isFile = kind !== "skill";
  return {
    key: isFile ? fileKey(text) : undefined,
    effects: () => ({ ...NO_EFFECTS, writes: isFile ? [text] : [] }),
    risks: () => (isFile ? assessWrite(text) : []),
    handsOverWork: () => false,
  };
}
