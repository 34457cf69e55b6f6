import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { claim, tally } from "../agents/claims.ts";
import { checkMessage, type Doubt } from "../guards/gate/check.ts";
import { commitMessageIn } from "../guards/gate/commit-message.ts";
import { refusalOf } from "../guards/gate/refusal.ts";
import { readSession, type Session, sessionOfMessages } from "../guards/session.ts";
import { adapterOf } from "../hosts/adapters.ts";
import { stampOf } from "../vault/stamp.ts";
import type { Call } from "./call.ts";
import type { Reply } from "./reply.ts";

const MAX_BLOCKS = 10;
/** When a hook starts, the transcript, the last tool's output or the closing message may not be on disk yet. */
const WRITE_LAG_MS = 300;
const POLL_MS = 15;

/** Whether the host wrote to the transcript after it had this stamp, or does so within the lag. */
async function growsSoon(transcript: string, stamp = stampOf(transcript)): Promise<boolean> {
  for (let waited = 0; waited < WRITE_LAG_MS && stampOf(transcript) === stamp; waited += POLL_MS) await sleep(POLL_MS);
  return stampOf(transcript) !== stamp;
}

/** Nothing where the host keeps no record to judge by. */
function readerFor({ host, transcript, input: { messages } }: Call): (() => Session) | undefined {
  const history = adapterOf(host)?.history;
  if (!history) return undefined;
  if (Array.isArray(messages) && history.readMessages) return () => sessionOfMessages(host, messages);
  return transcript && existsSync(transcript) ? () => readSession(host, transcript) : undefined;
}

function refuse({ vault, session }: Call, doubts: Doubt[], isCommit: boolean): Reply | undefined {
  const fresh = doubts.filter(({ figure }) => claim(vault, `gate ${session} ${figure.value}`));
  if (fresh.length === 0 || tally(vault, `gate ${session}`) > MAX_BLOCKS) return undefined;
  return { refusal: refusalOf(fresh, { isCommit }) };
}

function closingReply({ seen }: Session): string {
  const last = seen.findLast(({ kind }) => kind !== "given");
  return last?.kind === "reply" ? last.text : "";
}

/** Without a message, the one with which the transcript ends is judged. */
export async function judgeClosing(call: Call, message: string | undefined): Promise<Reply | undefined> {
  if (message === undefined && call.transcript) await growsSoon(call.transcript);
  const read = readerFor(call);
  return read && refuse(call, checkMessage(message ?? closingReply(read()), read), false);
}

export async function judgeCommit(call: Call, command: string): Promise<Reply | undefined> {
  const { transcript } = call;
  if (transcript && !existsSync(transcript)) await growsSoon(transcript);
  const read = readerFor(call);
  if (!read) return undefined;
  const message = commitMessageIn(command, call.cwd);
  const stamp = transcript && stampOf(transcript);
  let doubts = checkMessage(message, read, { isCommit: true });
  if (doubts.length > 0 && transcript && (await growsSoon(transcript, stamp)))
    doubts = checkMessage(message, read, { isCommit: true });
  return refuse(call, doubts, true);
}
