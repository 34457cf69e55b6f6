import { DAY } from "../../vault-schema/time.ts";
import { claim } from "../agents/claims.ts";
import { ownCommand } from "../agents/own-command.ts";
import { deadDays } from "../agents/scan-queue.ts";
import type { Call } from "./call.ts";
import type { Reply } from "./reply.ts";

export function reportDeadCapture({ vault }: Call): Reply | undefined {
  const days = deadDays(vault);
  if (days === undefined || !claim(vault, "dead capture", DAY)) return undefined;
  return { notices: [`No session has been captured for ${days} days (see why: ${ownCommand(vault, "doctor")}).`] };
}
